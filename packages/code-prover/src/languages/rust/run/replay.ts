import type { Invocation, Outcome, SourceFile } from '../../../language.js';
import { descendantsOf, type Node, part } from '../../compiled/file.js';
import { type Call, replayCompiled, type Toolchain } from '../../compiled/replay.js';
import type { Crate } from '../crate.js';
import { PANICS } from '../source/syntax.js';
import { callerOf, mainOf } from './driver.js';
import { type Edit, pruningEdits } from './pruning.js';
import { functionOf } from './spelling.js';

const FILE = 'replay.rs';
const PANIC_MARK = '/* isl: an explicit panic follows */';
const IN_THE_WAY = /^#!?\[\s*(?:no_std|no_main|track_caller|no_mangle|unsafe\(no_mangle\))\s*\]$/;

const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });

/** Each explicit panic gets a line of its own, by which the driver tells it from a fault with any message. */
function editsOf(node: Node, { root }: Crate): Edit[] {
  const { type, text, start, end, children } = node;
  if (type.endsWith('attribute_item') && IN_THE_WAY.test(text)) return [{ start, end, text: '' }];
  if (type === 'function_item' && part(node, 'name').text === 'main' && root.node.children.includes(node))
    return [insertion(part(node, 'name').start, 'isl_own_')];
  const isPanic = (name: Node, at: number): boolean =>
    children[at + 1]?.type === '!' && PANICS.test(name.text.replace(/.*::/s, ''));
  const names = type === 'macro_invocation' || type === 'token_tree' ? children.filter(isPanic) : [];
  return names.map((name) => insertion(name.start, `${PANIC_MARK}\n`));
}

function edited(text: string, edits: readonly Edit[]): string {
  let [result, position] = ['', 0];
  for (const edit of edits.toSorted(
    (a, b) => a.start - b.start || Number(a.text === '') - Number(b.text === '') || a.end - b.end,
  )) {
    if (edit.start < position) continue;
    result += text.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return result + text.slice(position);
}

function programOf(crate: Crate, calls: readonly Call[], isPruned: boolean): string {
  const units = [...new Set(calls.map(({ unit }) => unit))];
  const items = units.map((unit) => functionOf(unit).item);
  const numbered = [...calls.entries()];
  const callers = items.map((item, id) =>
    insertion(
      (item.owner ?? item).node.end,
      callerOf(
        id,
        numbered.filter(([, { unit }]) => unit === units[id]),
      ),
    ),
  );
  const removals = isPruned ? pruningEdits(crate, items) : [];
  const isKept = ({ start }: Edit): boolean => !removals.some((each) => each.start <= start && start < each.end);
  const changes = descendantsOf(crate.root.node).flatMap((node) => editsOf(node, crate));
  const text = edited(crate.file.source.text, [...callers, ...removals, ...changes.filter(isKept)]);
  const panicLines = text.split('\n').flatMap((line, at) => (line.endsWith(PANIC_MARK) ? at + 2 : []));
  const ids = calls.map(({ unit }) => units.indexOf(unit));
  return text + mainOf(ids, panicLines);
}

function toolchainFor(crate: Crate, isPruned: boolean): Toolchain {
  const edition = descendantsOf(crate.root.node).some(({ type }) => type === 'let_chain') ? '2024' : '2021';
  const checks = ['-C', 'overflow-checks=on', '-C', 'debug-assertions=on', '--cap-lints', 'allow'];
  return {
    files: (_, calls) => ({ [FILE]: programOf(crate, calls, isPruned) }),
    build: (output) => ({
      program: 'rustc',
      args: ['--edition', edition, ...checks, '--error-format=short', '-o', output, FILE],
    }),
    crashes: [[/overflowed its stack/, 'failed']],
  };
}

/** A file that does not build alone, as most in a crate do not, is built again with only what the calls need. */
export async function replay(source: SourceFile, calls: readonly Invocation[], timeout: number): Promise<Outcome[]> {
  const [first] = calls as readonly Call[];
  if (!first) return [];
  const { crate } = functionOf(first.unit);
  const outcomes = await replayCompiled(toolchainFor(crate, false), source, calls, timeout);
  const isUnbuilt = outcomes[0]?.kind === 'failed' && outcomes[0].reason.startsWith('rustc did not build');
  return isUnbuilt ? replayCompiled(toolchainFor(crate, true), source, calls, timeout) : outcomes;
}
