import type { Statement, Unit } from '../ir/program.js';
import { assignedIn, calleesOf, statementsIn } from '../ir/walk.js';
import { oneLineOf, tokensOf } from '../seal/tokens.js';
import { isRecursive } from '../verify/callees.js';
import type { Pair } from './pair.js';

export type Throw = Statement & { kind: 'throw' };

/** Beside one of these, the name of a parameter may also be that of a method, a function, a module or a type. */
const [BEFORE_ITEM, AFTER_ITEM] = [/^[.:]$/, /^[(:!{]$/];

function wordsIn(token: string): string[] {
  // A format may name a variable inside its text, also as a width.
  if (token.startsWith('"')) return token.match(/(?<=\{)[\p{L}\p{N}_]+|[\p{L}\p{N}_]+(?=\$)/gu) ?? [];
  return /^[\p{L}_]/u.test(token) ? [token] : [];
}

/** None if it uses a variable that need not hold an argument of the call of `unit`. `outer` are names of the top level. */
function formOf(statement: Throw, unit: Unit): { form: string; outer: string[] } | undefined {
  const { site, names } = statement;
  const owner = [unit, ...calleesOf(unit)].find((each) => statementsIn(each.lower().body).includes(statement));
  if (!owner || !names) return undefined;
  const { parameters, body } = owner.lower();
  const assigned = assignedIn(body);
  // A callee has other arguments, and so has a recursive call.
  const given = owner === unit && !isRecursive(unit) ? parameters : [];
  const tokens = [...tokensOf(site.text, site.file), ...names.hidden];
  const [places, outer]: [number[], string[]] = [[], []];
  for (const [at, token] of tokens.entries())
    for (const word of wordsIn(token)) {
      const local = names.locals.get(word);
      const place = given.findIndex((each) => local?.kind === 'read' && local.variable === each);
      const isVariable = local || parameters.some(({ name }) => name === word);
      if (isVariable && place === -1) return undefined;
      if (assigned.some((each) => each.name === word || each === given[place])) return undefined;
      places.push(place);
      if (!local || BEFORE_ITEM.test(tokens[at - 1] ?? '') || AFTER_ITEM.test(tokens[at + 1] ?? '')) outer.push(word);
    }
  // The tokens lack the separators, and `[a; 2]` is not `[a, 2]`.
  const separated = oneLineOf(site.text, site.file).replace(/\s|,(?=\s*[)\]}])/g, '');
  return { form: JSON.stringify([tokens, separated, places, names.digest]), outer };
}

/** What an error holds is not modelled, so it must be spelt alike, from arguments and from names that did not change. */
export function areWrittenAlike({ old, next, meanTheSame }: Pair, a?: Throw, b?: Throw): boolean {
  const [first, second] = [a && formOf(a, old.unit), b && formOf(b, next.unit)];
  return !!first && first.form === second?.form && meanTheSame(first.outer);
}
