/** Shorter secrets are hidden where they are a whole value; inside other text they would match everywhere. */
const MIN_SEARCHED_LENGTH = 4;

/** Finds any of many known secrets in a text, in time that does not grow with their number. */
export class SecretIndex {
  private readonly secrets = new Set<string>();
  private readonly lengthsByPrefix = new Map<string, number[]>();

  get size(): number {
    return this.secrets.size;
  }

  has(text: string): boolean {
    return this.secrets.has(text);
  }

  add(secret: string): void {
    if (secret === '') return;
    this.secrets.add(secret);
    if (secret.length < MIN_SEARCHED_LENGTH) return;
    const prefix = secret.slice(0, MIN_SEARCHED_LENGTH);
    const lengths = this.lengthsByPrefix.get(prefix) ?? [];
    if (!lengths.includes(secret.length)) this.lengthsByPrefix.set(prefix, [...lengths, secret.length]);
  }

  /** Overlapping secrets become one mask, so that no tail of either survives. */
  mask(text: string, mask: string): string {
    if (this.secrets.has(text)) return mask;
    if (this.lengthsByPrefix.size === 0) return text;
    let masked = '';
    let hiddenUntil = 0;
    for (let at = 0; at < text.length; at++) {
      const end = at + this.longestAt(text, at);
      if (at >= hiddenUntil) masked += end > at ? mask : text[at];
      hiddenUntil = Math.max(hiddenUntil, end);
    }
    return masked;
  }

  private longestAt(text: string, at: number): number {
    const lengths = this.lengthsByPrefix.get(text.slice(at, at + MIN_SEARCHED_LENGTH));
    return lengths ? Math.max(0, ...lengths.filter((length) => this.secrets.has(text.slice(at, at + length)))) : 0;
  }
}

/** The forms a value takes in logs: as it is, escaped as JSON, and encoded in a URL. */
export function spellingsOf(text: string): string[] {
  if (/^[\w.-]*$/.test(text)) return [text];
  const inQuery = new URLSearchParams({ '': text }).toString().slice(1);
  return [...new Set([text, JSON.stringify(text).slice(1, -1), inQuery, inQuery.replaceAll('+', '%20')])];
}
