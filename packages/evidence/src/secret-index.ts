import { inspect } from 'node:util';

/** Shorter secrets would match inside many words. One of three characters is hidden as a word, others as a value. */
const MIN_SEARCHED_LENGTH = 4;
const SHORT_WORD = /(?<![\p{L}\p{N}])[\p{L}\p{N}]{3}(?![\p{L}\p{N}])/gu;
const MIN_TELLING_LINE = 8;

/** Finds any of many known secrets in a text, in time that does not grow with their number. */
export class SecretIndex {
  private readonly secrets = new Set<string>();
  private readonly lengthsByPrefix = new Map<string, number[]>();
  private hasShortWords = false;

  get size(): number {
    return this.secrets.size;
  }

  has(text: string): boolean {
    return this.secrets.has(text);
  }

  add(secret: string): void {
    if (secret === '') return;
    this.secrets.add(secret);
    this.hasShortWords ||= secret.length === MIN_SEARCHED_LENGTH - 1;
    if (secret.length < MIN_SEARCHED_LENGTH) return;
    const prefix = secret.slice(0, MIN_SEARCHED_LENGTH);
    const lengths = this.lengthsByPrefix.get(prefix) ?? [];
    if (!lengths.includes(secret.length)) this.lengthsByPrefix.set(prefix, [...lengths, secret.length]);
  }

  /** Overlapping secrets become one mask, so that no tail of either survives. */
  mask(text: string, mask: string): string {
    if (this.secrets.has(text)) return mask;
    const masked = this.lengthsByPrefix.size > 0 ? this.maskParts(text, mask) : text;
    return this.hasShortWords
      ? masked.replace(SHORT_WORD, (word: string): string => (this.has(word) ? mask : word))
      : masked;
  }

  private maskParts(text: string, mask: string): string {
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

function spellingsOfWhole(text: string): string[] {
  const inQuery = new URLSearchParams({ '': text }).toString().slice(1);
  const inspected = inspect(text, { breakLength: Number.POSITIVE_INFINITY, maxStringLength: null }).slice(1, -1);
  return [text, JSON.stringify(text).slice(1, -1), inspected, inQuery, inQuery.replaceAll('+', '%20')];
}

/** The forms a value takes in logs: as it is, escaped by JSON or by the console, and encoded in a URL. */
export function spellingsOf(text: string): string[] {
  if (/^[\w.-]*$/.test(text)) return [text];
  // The console prints a long text line by line.
  const lines = text.includes('\n') ? text.split(/\r?\n/).filter(({ length }) => length >= MIN_TELLING_LINE) : [];
  return [...new Set([text, ...lines].flatMap(spellingsOfWhole))];
}
