/** The same text for two trees that differ only in where and how they were laid out. */
export function syntaxKey(node: object): string {
  return JSON.stringify(node, (key: string, value: unknown): unknown => (key === 'span' ? undefined : value));
}
