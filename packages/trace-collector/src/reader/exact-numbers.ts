// A double keeps any 15 digits within its range, so only a longer literal or a three-digit exponent can be rounded.
// V8 skips ahead on a class that is written out, but not on `{16}`: this scan costs 5% of JSON.parse instead of 35%.
const SUSPECT_SOURCE = `${'[\\d.]'.repeat(16)}|\\d[eE][-+\\d]\\d\\d+[\\s,\\]}]`;
const SUSPECT = new RegExp(SUSPECT_SOURCE);
const SUSPECTS = new RegExp(SUSPECT_SOURCE, 'g');
const NUMBER = /^-?(0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([-+]?\d+))?$/;
const NUMBER_CHARACTERS = new Set('0123456789.eE+-');

export function mayHoldRoundedNumber(text: string): boolean {
  return SUSPECT.test(text);
}

/** The same text for all spellings of one magnitude. */
function canonical([, whole, fraction = '', exponent = '0']: RegExpExecArray): string {
  const digits = `${whole}${fraction}`;
  const first = digits.search(/[1-9]/);
  if (first < 0) return '0';
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return `${digits.slice(first, end)}e${Number(exponent) - fraction.length + digits.length - end}`;
}

function wouldBeRounded(literal: string): boolean {
  if (!/[.eE]/.test(literal)) return false;
  const printed = String(Number(literal));
  if (printed === literal) return false;
  const written = NUMBER.exec(literal);
  const kept = NUMBER.exec(printed);
  return written !== null && (kept === null || canonical(written) !== canonical(kept));
}

/** Tells whether positions, asked in rising order, lie inside a JSON string. */
function stringTracker(text: string): (position: number) => boolean {
  let at = 0;
  let inString = false;
  return (position) => {
    for (; at < position; at++) {
      if (text[at] === '"') inString = !inString;
      else if (text[at] === '\\') at++;
    }
    return inString;
  };
}

/** Rewrites as tagged decimals the literals with a fraction or an exponent that `JSON.parse` would round. */
export function tagRoundedNumbers(text: string): string {
  const isInString = stringTracker(text);
  let tagged = '';
  let copied = 0;
  SUSPECTS.lastIndex = 0;
  for (let suspect = SUSPECTS.exec(text); suspect; suspect = SUSPECTS.exec(text)) {
    let start = suspect.index;
    let end = start;
    while (NUMBER_CHARACTERS.has(text.charAt(start - 1))) start--;
    while (NUMBER_CHARACTERS.has(text.charAt(end))) end++;
    SUSPECTS.lastIndex = end;
    const literal = text.slice(start, end);
    if (!wouldBeRounded(literal) || isInString(start)) continue;
    tagged += `${text.slice(copied, start)}{"$isl":"decimal","value":"${literal}"}`;
    copied = end;
  }
  return tagged + text.slice(copied);
}
