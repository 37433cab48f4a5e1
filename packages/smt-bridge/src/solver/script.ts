import type { JsonObject } from '@isl-lang/evidence';
import { jsonOfValue } from '../smtlib/json.js';
import { readSort } from '../smtlib/read-sort.js';
import { readScript, type Script } from '../smtlib/script/read-script.js';
import { Refusal } from '../smtlib/script/refusal.js';
import { itemsOf, printSExpr, printSymbol, symbolOf } from '../smtlib/syntax.js';
import type { Value } from '../smtlib/values.js';
import { decide, type Problem, scriptOf } from './decide.js';
import { Fault } from './faults.js';
import { askValues } from './model.js';
import type { Pool } from './pool.js';
import { readDefinitions } from './replies.js';
import type { Session } from './session.js';
import type { Place, ScriptAnswer } from './types.js';

function placeOf(source: string, offset: number): Place {
  const lines = source.slice(0, offset).split(/\r\n?|\n/);
  return { line: lines.length, column: (lines.at(-1) as string).length + 1 };
}

async function readFunctions(session: Session, names: ReadonlySet<string>): Promise<[string, Value][]> {
  if (names.size === 0) return [];
  const definitions = readDefinitions(session.engine.name, await session.ask('(get-model)'));
  return definitions.map(itemsOf).flatMap(([, symbol, parameters, , body]): [string, Value][] => {
    const name = symbolOf(symbol) ?? '';
    if (!names.has(name) || !parameters || !body) return [];
    return [[name, { smtlib: `(lambda ${printSExpr(parameters)} ${printSExpr(body)})` }]];
  });
}

async function readModel(session: Session, { unknowns }: Script): Promise<JsonObject> {
  const constants = unknowns.flatMap(({ name, sort }) =>
    sort ? [{ name, text: printSymbol(name), sort: readSort(sort) }] : [],
  );
  const values = (await askValues(session, constants)).map(({ value, smtlib }, at): [string, Value] => [
    constants[at]?.name ?? '',
    value ?? { smtlib: smtlib() },
  ]);
  const functions = await readFunctions(session, new Set(unknowns.flatMap(({ name, sort }) => (sort ? [] : name))));
  // The bars keep this one name from being taken for the tag of a value.
  const keyOf = (name: string): string => (name === '$isl' ? '|$isl|' : name);
  return Object.fromEntries([...values, ...functions].map(([name, value]) => [keyOf(name), jsonOfValue(value)]));
}

/** A solver counts lines from its own start, so the commands are sent again, one by one, to see which it refuses. */
async function offsetOfError(session: Session, { logic, commands }: Script): Promise<number | undefined> {
  const deadline = performance.now() + session.engine.timeout;
  let current: number | undefined;
  try {
    await session.begin({ logic, search: 'full', proof: false });
    for (const { text, offset } of commands) {
      if (performance.now() > deadline) break;
      current = offset;
      await session.ask(text);
    }
  } catch (thrown) {
    if (thrown instanceof Fault && thrown.kind === 'error') return current;
  }
  return undefined;
}

export async function checkScript(pool: Pool, text: string, wantsProof: boolean): Promise<ScriptAnswer> {
  // A string may span lines, and must not change with the line ends of a checkout.
  const source = text.replaceAll('\r\n', '\n');
  let script: Script;
  try {
    script = readScript(source);
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    const { reason, suggestion, offset } = thrown;
    return { status: 'refused', reason, suggestion, place: placeOf(source, offset) };
  }
  const problem: Problem<JsonObject> = {
    logic: script.logic,
    commands: script.commands.map((command) => command.text).join(''),
    isLinear: false,
    wantsProof,
    readModel: (session: Session): Promise<JsonObject> => readModel(session, script),
  };
  return pool.use(async (session: Session): Promise<ScriptAnswer> => {
    const found = await decide(session, problem);
    const isError = found instanceof Fault && found.kind === 'error';
    const offset = (isError ? await offsetOfError(session, script) : undefined) ?? script.offset;
    const answer = found instanceof Fault ? found.toAnswer() : found;
    const isFailure = found instanceof Fault && found.kind !== 'limit' && found.kind !== 'incomplete';
    return { ...answer, ...(isFailure && { isFailure }), script: scriptOf(problem), place: placeOf(source, offset) };
  });
}
