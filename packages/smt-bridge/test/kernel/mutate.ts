import type { Random } from './queries.js';

type Edit = [RegExp, (found: string, text: string, random: Random) => string];

function anyMatch(pattern: RegExp, text: string, random: Random): RegExpExecArray | undefined {
  const matches = [...text.matchAll(pattern)];
  return matches.length > 0 ? matches[random(matches.length)] : undefined;
}

function swap(pattern: RegExp): Edit {
  return [pattern, (found, text, random): string => anyMatch(pattern, text, random)?.[0] ?? found];
}

const EDITS = {
  coefficient: [/(?<= )\d+(?=[ ).])/g, (found, _, random): string => `${BigInt(found) + BigInt(1 + random(3))}`],
  relation: [/(?<=\()[<>]=?(?= )/g, (_, __, random): string => ['<', '<=', '>', '>=', '='][random(5)] as string],
  connective: [/(?<=\()(and|or)(?= )/g, (found): string => (found === 'or' ? 'and' : 'or')],
  literal: [/(?<!\()\$x\d+/g, (found): string => `(not ${found})`],
  premise: swap(/(?<!\()@x\d+/g),
  rule: swap(/(?<=\()(asserted|hypothesis|lemma|rewrite|def-axiom|mp|unit-resolution)(?= )/g),
} satisfies Record<string, Edit>;

export type Mutation = keyof typeof EDITS;
export const MUTATIONS = Object.keys(EDITS) as Mutation[];

/** The text of a script or a proof with one edit, if it has a place for it. */
export function mutate(text: string, mutation: Mutation, random: Random): string {
  const [pattern, edit] = EDITS[mutation];
  const match = anyMatch(pattern, text, random);
  if (!match) return text;
  return text.slice(0, match.index) + edit(match[0], text, random) + text.slice(match.index + match[0].length);
}

/** The script less one assertion, or with one edit. Often it is then satisfiable. */
export function weaken(script: string, random: Random): string {
  const mutation = ([undefined, 'coefficient', 'relation', 'connective'] as const)[random(4)];
  if (mutation) return mutate(script, mutation, random);
  return script.replace(anyMatch(/^\(assert .*\n/gm, script, random)?.[0] ?? '', '');
}
