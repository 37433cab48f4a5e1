import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Syntax } from '@isl-lang/source-syntax/javascript';
import { contains, descendantsOf, isDirective } from './faults/nodes.js';
import type { Lane } from './lane.js';
import type { Source } from './sources.js';

/** What of the sources the unmutated tests run. */
export interface Reach {
  loads(source: Source): boolean;
  runs(source: Source, span: Syntax.Span): boolean;
}

const PROBE = '__islReached';
const LOADED = -1;
/** A hoisted function may be called although the place of its declaration is never reached. */
const NOT_RUN_IN_PLACE = /^(FunctionDeclaration|Import\w+|Export\w+|TS\w+)$/;

/** A statement, and the code that is put before it. */
interface Place extends Syntax.Span {
  probe: string;
}

function placesUnder(node: Syntax.Node): Place[] {
  if (node.type === 'IfStatement') {
    // A branch without braces has to stay one statement.
    return [node.consequent, node.alternate]
      .filter((branch) => branch !== null)
      .filter(({ type }) => type !== 'BlockStatement')
      .map(({ start, end }) => ({ start, end, probe: ` if (${PROBE}(${start})); else ` }));
  }
  const isBlock = node.type === 'BlockStatement' || node.type === 'Program';
  const statements: Syntax.Node[] = isBlock ? node.body : node.type === 'SwitchCase' ? node.consequent : [];
  return statements
    .filter((statement) => !NOT_RUN_IN_PLACE.test(statement.type) && !isDirective(statement))
    .map(({ start, end }) => ({ start, end, probe: `;${PROBE}(${start});` }));
}

function placesIn({ program }: Source): Place[] {
  return [...descendantsOf(program)].flatMap(placesUnder).sort((a, b) => a.start - b.start);
}

/** It imports nothing, so it works in every module system and under mocks. It writes at once, as workers are killed. */
function withProbes(text: string, places: readonly Place[], id: number, log: string): string {
  const pieces = places.map(({ start, probe }, at) => probe + text.slice(start, places[at + 1]?.start));
  return `${text.slice(0, places[0]?.start)}${pieces.join('')}
;${PROBE}(${LOADED});
function ${PROBE}(at) {
  if (${PROBE}[at]) return;
  ${PROBE}[at] = true;
  globalThis.process.getBuiltinModule('node:fs').appendFileSync(${JSON.stringify(log)}, '${id} ' + at + '\\n');
}
`;
}

async function runProbed(
  lane: Lane,
  sources: readonly Source[],
  placesOf: (source: Source) => Place[],
  timeout: number,
): Promise<Reach | undefined> {
  const log = path.join(lane.folder, 'reached');
  writeFileSync(log, '');
  const probed = new Map(sources.map((source, id) => [source, { id, statements: placesOf(source) }]));
  const edits = new Map(
    [...probed].map(([{ location, text }, { id, statements }]) => [location, withProbes(text, statements, id, log)]),
  );
  if ((await lane.run({ edits, timeout })).errors.length > 0) return undefined;
  const hits = new Set(readFileSync(log, 'utf8').split('\n'));
  const loaded = new Set([...hits].map((hit) => Number.parseInt(hit, 10)));
  return {
    loads: (source: Source): boolean => loaded.has(probed.get(source)?.id ?? Number.NaN),
    runs(source: Source, span: Syntax.Span): boolean {
      const { id, statements = [] } = probed.get(source) ?? {};
      const innermost = statements.findLast((statement) => contains(statement, span));
      return !innermost || hits.has(`${id} ${innermost.start}`);
    },
  };
}

/** Probes before statements break a function that is sent elsewhere as text. Then only the loading of files is seen. */
export async function measureReach(
  lane: Lane,
  sources: readonly Source[],
  timeout: number,
): Promise<Reach | undefined> {
  return (await runProbed(lane, sources, placesIn, timeout)) ?? runProbed(lane, sources, () => [], timeout);
}
