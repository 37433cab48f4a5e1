import { unchecked } from '../limits.js';
import { itemsOf, pairsOf, parse, symbolOf } from './syntax.js';
import type { TermReader } from './term-reader.js';
import type { Term } from './terms.js';

const HARMLESS =
  /^(set-(logic|option|info)|get-(proof|model|value|info|option|unsat-core|assignment|assertions)|echo)$/;

/** The assertions in force at the script's one `check-sat`. */
export function readScript(text: string, reader: TermReader): Term[] {
  // Solvers differ on where a comment or the input ends at these.
  if (/\r(?!\n)/.test(text) || text.includes('\0')) unchecked('the script has a NUL or a lone carriage return');
  const { symbols } = reader;
  const assertions: Term[] = [];
  let isAsked = false;
  for (const command of parse(text, 'script')) {
    const [head, ...args] = itemsOf(command);
    const [name, [first, second, third, fourth]] = [symbolOf(head), args];
    const form = `${name}/${args.length}`;
    if (name === 'exit') break;
    if (isAsked && name.startsWith('check-sat')) unchecked("the script has more than one 'check-sat'");
    if (isAsked || HARMLESS.test(name)) continue;
    if (form === 'check-sat/0') isAsked = true;
    else if (form === 'assert/1') assertions.push(reader.read(first, new Map()));
    else if (form === 'declare-const/2') symbols.declare('declared', first, [], second);
    else if (form === 'declare-fun/3') symbols.declare('declared', first, itemsOf(second), third);
    else if (form === 'define-const/3') reader.defineFunction(first, [], second, third);
    else if (form === 'define-fun/4') reader.defineFunction(first, pairsOf(second), third, fourth);
    else if (name === 'declare-sort') symbols.defineSort(first);
    else if (form === 'define-sort/3' && itemsOf(second).length === 0) symbols.defineSort(first, third);
    else unchecked(`the kernel does not support this '${name}'`);
  }
  return isAsked ? assertions : unchecked("the script has no 'check-sat'");
}
