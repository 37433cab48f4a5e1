import type { ClauseResult } from '@isl-lang/evidence';
import { positionsIn } from '@isl-lang/source-syntax';
import type { OpenFile } from '../project.js';
import { clauseOf, doubted } from '../report/clauses.js';
import { type Change, changeOutside, riskOnLoading } from './top-level.js';

const REASONS: Record<Change['kind'], string> = {
  gone: 'code that no function depends on has changed or is gone, and only functions are compared',
  new: 'code that no function depends on is new, and only functions are compared',
  hook: 'this is new in this form, and may act on code that never names it',
  export: 'this has changed, and other files may use it in ways that the functions here do not',
};

/** For what has changed outside the functions. `isUnloaded` says that no run has shown the new file to load. */
export function clausesOutside(
  old: OpenFile,
  next: OpenFile | undefined,
  isRemoved: (name: string) => boolean,
  isUnloaded: boolean,
): ClauseResult[] {
  const changed = changeOutside(old.module, next?.module ?? { units: [], comments: [] }, isRemoved);
  const risk = isUnloaded && next && riskOnLoading(old.module, next.module, next.source.text);
  const change = changed ?? risk;
  if (!change) return [];
  const { source } = changed?.kind === 'gone' || !next ? old : next;
  const { file } = (next ?? old).source;
  const { line, column } = positionsIn(source.text)(change.start);
  const heading = {
    clauseId: `${file}_top_level`,
    type: 'equivalence',
    behavior: file,
    sourceLocation: { file: source.file, line, column },
    expression: `what lies outside its functions is as in ${old.source.file}`,
  } as const;
  const reason = changed
    ? REASONS[changed.kind]
    : 'this is new or has moved, and without executing the file it is not known to load';
  return [
    clauseOf(
      heading,
      doubted({
        category: 'unsupported_expr',
        reason,
        suggestion: changed ? 'review it, and waive this clause' : 'review it, or allow the code to be executed',
      }),
    ),
  ];
}
