import { revealed } from './invisible.js';

/** Cyrillic and Greek letters that pass for Latin ones. Unicode's normal forms keep them apart. */
const LOOKALIKES = new Map(
  Object.entries({
    ...{ a: 'аАαΑ', b: 'ВΒ', c: 'сСϲ', d: 'ԁ', e: 'еЕΕ', g: 'ɡ', h: 'һНΗ', i: 'іІιΙı', j: 'јЈ', k: 'кКκΚ', m: 'МΜ' },
    ...{ n: 'Νո', o: 'оОοΟօ', p: 'рРρΡ', s: 'ѕЅ', t: 'ТΤ', u: 'υս', v: 'ν', w: 'ԝ', x: 'хХΧ', y: 'уУΥ', z: 'Ζ' },
  }).flatMap(([latin, others]) => [...others].map((other) => [other, latin] as const)),
);

function plain(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^ -~]/gu, (each) => LOOKALIKES.get(each) ?? each)
    .toLowerCase()
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[*`"“”]/g, '')
    .replace(/[\s_]+/g, ' ');
}

/** The ways in which a model may read a text: in lower-case letters without accents, and with single spaces. */
export function readingsOf(text: string): string[] {
  const asWords = text.replace(/(?<=[a-z])(?=[A-Z])|(?<=\w)-(?=\w)/g, ' ');
  // An invisible character may split a word, or stand for a space.
  return [...new Set([revealed(text, ''), revealed(text, ' '), asWords])].map(plain);
}
