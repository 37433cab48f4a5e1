export const MAX_DEPTH = 100;

/** Checked first, so that whatever walks the value afterwards may recurse. */
export function nestsTooDeeply(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth >= MAX_DEPTH || Object.values(value).some((child) => nestsTooDeeply(child, depth + 1));
}
