import { plainName } from '../draw/pool.js';
import { AdapterError } from './adapter.js';

const WHOLE_INPUT = /^_?(inputs?|args?|params?|req(uest)?|data|opt(ion)?s|payload|command|body|dto)\d*$/i;

/** The text of each parameter, without its default. */
function parametersOf(source: string): string[] {
  const [, lone] = /^(?:async\s+)?([\p{L}\p{N}_$]+)\s*=>/u.exec(source) ?? [];
  if (lone) return [lone];
  const parameters = [''];
  let depth = 0;
  const bare = source.replace(/\/\*.*?\*\/|\/\/[^\n]*|(["'`])(?:\\.|(?!\1)[^\\])*\1/gs, '');
  for (const character of bare.slice(bare.indexOf('(') + 1)) {
    if ('([{'.includes(character)) depth++;
    if (')]}'.includes(character) && depth-- === 0) break;
    parameters.push(character === ',' && depth === 0 ? '' : `${parameters.pop()}${character}`);
  }
  return parameters.map((text) => text.replace(/=.*/s, '').trim()).filter(Boolean);
}

/**
 * For a function that `record` does not describe: the inputs that it takes one by one, or nothing if it takes them
 * as one object. A wrong guess would look like a bug in the code, so a doubt is an error.
 */
export function positionalInputs(
  fn: (...args: never[]) => unknown,
  behavior: string,
  inputs: readonly string[],
): string[] | undefined {
  const source = Function.prototype.toString.call(fn);
  const parameters = parametersOf(source);
  // A compiler numbers a name that hides another.
  const inputNamed = (name: string): string | undefined =>
    [name, name.replace(/\d+$/, '')].flatMap((spelt) =>
      inputs.filter((input) => plainName(input) === plainName(spelt)),
    )[0];
  const named = parameters.map(inputNamed);
  const matched = named.filter((name) => name !== undefined);
  const [first = ''] = parameters;
  const readsField = inputs.some((input) => source.includes(`${first}.${input}`));
  const isEachTaken =
    matched.length === parameters.length || (matched.length === inputs.length && matched.length >= fn.length);
  if (matched.length > 0 && isEachTaken && matched.every((name, at) => name === named[at])) return matched;
  const isWhole =
    /^[{.]|^$/.test(first) || WHOLE_INPUT.test(first) || readsField || (inputs.length !== 1 && parameters.length === 1);
  if (isWhole && fn.length <= 1) return undefined;
  throw new AdapterError(
    `cannot tell how the function for ${behavior} takes its inputs (${inputs.join(', ') || 'the spec declares none'})`,
    `name its parameters after them, or export record('${behavior}', fn, { input: [...] }) with their names in order`,
  );
}
