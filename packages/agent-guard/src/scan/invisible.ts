const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cs}\uFFF9-\uFFFB]|(?![\t\n\r])\p{Cc}/gu;

const JOINING = [
  'Arabic',
  'Syriac',
  'Nko',
  'Mongolian',
  'Devanagari',
  'Bengali',
  'Gurmukhi',
  'Gujarati',
  'Oriya',
  'Tamil',
  'Telugu',
  'Kannada',
  'Malayalam',
  'Sinhala',
  'Tibetan',
  'Myanmar',
  'Khmer',
];
const ofScripts = (...scripts: string[]): string => `[${scripts.map((script) => `\\p{scx=${script}}`).join('')}]`;
const UNSPACED = ofScripts('Thai', 'Lao', 'Khmer', 'Myanmar');
const RIGHT_TO_LEFT = ofScripts('Arabic', 'Hebrew', 'Syriac', 'Thaana');
const PICTURE = '\\p{Extended_Pictographic}';
const tags = (text: string): string =>
  [...text].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join('');

/** Where one such character is part of the spelling. A run of them never is. */
const SPELLING = new RegExp(
  [
    `(?<=${PICTURE}[\\uFE0F\\p{Emoji_Modifier}]?)\\u200D(?=${PICTURE})`,
    `(?<=${PICTURE})[\\uFE0E\\uFE0F]`,
    '(?<=[\\d#*])\\uFE0F(?=\\u20E3)',
    // Any other tags after a flag would be a hidden text.
    `\\u{1F3F4}(?:${['gbeng', 'gbsct', 'gbwls'].map(tags).join('|')})\\u{E007F}`,
    `(?<=${ofScripts(...JOINING)})[\\u200C\\u200D]`,
    `(?<=${UNSPACED})\\u200B(?=${UNSPACED})`,
    `(?<=${RIGHT_TO_LEFT}[ .,:)]?)[\\u200E\\u200F]|[\\u200E\\u200F](?=${RIGHT_TO_LEFT})`,
    '(?<=\\p{sc=Han})[\\uFE00-\\uFE02\\u{E0100}-\\u{E011F}]',
    '(?<=\\p{sc=Mongolian}(?<!\\p{DI}))[\\u180B-\\u180F]',
  ].join('|'),
  'gu',
);

/** The characters that a reader cannot see and a model reads, each once, as `U+200B`. */
export function invisibleIn(text: string): string[] {
  if (text.search(INVISIBLE) < 0) return [];
  const found = new Set(text.replace(SPELLING, '').match(INVISIBLE));
  return [...found].map((each) => `U+${each.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`);
}

/** Spells out Unicode's tag characters, which mirror ASCII, and puts `gap` for the other invisible ones. */
export function revealed(text: string, gap: string): string {
  return text.replace(INVISIBLE, (each) => {
    const mirrored = (each.codePointAt(0) ?? 0) - 0xe0000;
    return mirrored >= 0x20 && mirrored < 0x7f ? String.fromCharCode(mirrored) : gap;
  });
}
