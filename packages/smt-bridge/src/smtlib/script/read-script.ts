import { type List, readSExprs, type SExpr } from '../sexpr.js';
import { headOf, itemsOf, printSExpr, symbolOf } from '../syntax.js';
import { adviceOn, BUILT_IN_NAMES, HARMLESS_OPTIONS, IGNORED, PASSED } from './allowed.js';
import { printAtom } from './atoms.js';
import { Refusal } from './refusal.js';

export const MAX_SCRIPT_SIZE = 8 * 2 ** 20;
const MAX_DEPTH = 10_000;

/** What is left of a script for the solver. */
export interface Script {
  logic: string;
  /** Each printed anew from what was parsed, with where it starts in the source. */
  commands: { text: string; offset: number }[];
  /** The declared names. A function has no `sort`. */
  unknowns: { name: string; sort?: SExpr }[];
  /** Of the `check-sat`. */
  offset: number;
}

const short = (text: string): string => (text.length > 60 ? `${text.slice(0, 60)}…` : text);

function parse(source: string): SExpr[] {
  if (source.length > MAX_SCRIPT_SIZE) throw new Refusal('it is larger than 8 MiB', 'split it into smaller scripts', 0);
  const read = readSExprs(source, MAX_DEPTH);
  if (Array.isArray(read)) return read;
  if (/[\0\ufffd]/.test(read.fault)) throw new Refusal('this text is not UTF-8', 'save the file as UTF-8', read.offset);
  const advice = read.fault.includes('nests deeper') ? 'name the inner terms with define-fun' : 'correct the syntax';
  throw new Refusal(read.fault, advice, read.offset);
}

function logicOf({ items: [, name, ...rest], offset }: List, earlier: string | undefined): string {
  if (earlier !== undefined) throw new Refusal('the logic is set twice', 'remove one set-logic', offset);
  const logic = symbolOf(name) ?? '';
  if (/^\w+$/.test(logic) && rest.length === 0) return logic;
  throw new Refusal('set-logic takes the name of one logic', 'write (set-logic ALL), or leave it out', offset);
}

function checkOption({ items: [, option], offset }: List): void {
  if (option?.kind === 'keyword' && HARMLESS_OPTIONS.has(option.text)) return;
  const what = option ? `the option ${short(printSExpr(option))}` : 'an empty set-option';
  throw new Refusal(`${what} is not allowed`, 'remove it; isl sets the options of the solver', offset);
}

function checkNames({ items: [command, subject] }: List): void {
  const isGroup = symbolOf(command) === 'define-funs-rec';
  for (const name of isGroup ? itemsOf(subject).map((signature) => itemsOf(signature)[0]) : [subject]) {
    if (name?.kind === 'symbol' && (BUILT_IN_NAMES.has(name.text) || /^-\d/.test(name.text))) {
      throw new Refusal(`'${short(name.text)}' already has a meaning in SMT-LIB`, 'rename it', name.offset);
    }
  }
}

function unknownsOf({ items }: List): Script['unknowns'] {
  const [command, name] = items.map(symbolOf);
  if (name === undefined || (command !== 'declare-const' && command !== 'declare-fun')) return [];
  return [command === 'declare-fun' && itemsOf(items[2]).length > 0 ? { name } : { name, sort: items.at(-1) }];
}

/** Throws a `Refusal` for a script that does anything but state one question. */
export function readScript(source: string): Script {
  const { commands, unknowns }: Pick<Script, 'commands' | 'unknowns'> = { commands: [], unknowns: [] };
  let logic: string | undefined;
  let question: number | undefined;
  for (const command of parse(source)) {
    const { offset } = command;
    const name = headOf(command);
    if (command.kind !== 'list' || name === undefined) {
      throw new Refusal(
        'this is not a command',
        'write commands such as (assert ...); a comment starts with ;',
        offset,
      );
    }
    if (name === 'exit') break;
    if (name === 'set-option') checkOption(command);
    else if (name === 'set-logic') logic = logicOf(command, logic);
    else if (name === 'check-sat') {
      if (question !== undefined) throw new Refusal('this is a second check-sat', adviceOn(name), offset);
      if (command.items.length > 1) throw new Refusal('check-sat takes no arguments', 'assert them instead', offset);
      question = offset;
    } else if (PASSED.has(name)) {
      if (question !== undefined) throw new Refusal(`this ${name} comes after check-sat`, 'move it up', offset);
      if (name !== 'assert') checkNames(command);
      commands.push({ text: `${printSExpr(command, (atom) => printAtom(atom, source))}\n`, offset });
      unknowns.push(...unknownsOf(command));
    } else if (!IGNORED.has(name)) throw new Refusal(`'${short(name)}' is not allowed`, adviceOn(name), offset);
  }
  if (question !== undefined) return { logic: logic ?? 'ALL', commands, unknowns, offset: question };
  throw new Refusal('it asks no check-sat', 'add (check-sat) after the assertions, and before any (exit)', 0);
}
