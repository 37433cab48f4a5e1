import { applyWaivers, type ClauseResult, createClauseResult, type Waiver } from '@isl-lang/evidence';
import type { Spec } from '@isl-lang/isl-parser';
import { Checker } from '@isl-lang/tristate-eval';
import { formOf } from './clause-form.js';
import type { Code } from './current-code.js';
import { fingerprintOf, type Term, withoutSpaces } from './term.js';

interface Target {
  result: ClauseResult;
  text: string;
}

/** Written and derived clauses, under the ids that a run of these specs gives them. */
function targetsIn(specs: readonly Spec[]): Target[] {
  const written = new Map(
    specs
      .flatMap(({ clauses }) => clauses)
      .map((clause) => [`${clause.span.file}:${clause.span.line}:${clause.span.column}`, clause]),
  );
  return new Checker(specs).summary().tallies.map(({ clause }): Target => {
    const { file, line, column } = clause.sourceLocation ?? {};
    const source = clause.derived ? undefined : written.get(`${file}:${line}:${column}`);
    return {
      result: createClauseResult({ ...clause, status: 'not_proven' }),
      text: source ? formOf(source).text : clause.expression,
    };
  });
}

function targetsInCode({ files }: Code): Target[] {
  return [...files].flatMap(([file, terms]) =>
    terms.flatMap(({ kind, text, clauses }) =>
      clauses.map((clause) => ({
        result: createClauseResult({ ...clause, status: 'not_proven' }),
        text: `${kind === 'signature' ? clause.expression : text}, in ${file}`,
      })),
    ),
  );
}

function isCovered({ result }: Target, waiver: Waiver): boolean {
  return applyWaivers([result], [waiver]).clauses[0]?.status === 'skipped';
}

function termOf(waiver: Waiver, target?: Target): Term {
  const { behavior, entity, outcome, sourceLocation: location } = target?.result ?? {};
  const owner = (target ? (behavior ?? entity) : waiver.behavior) ?? '';
  const waived = target?.text ?? waiver.clause;
  const term = { kind: 'waiver', owner, outcome, text: `${waived} (waived: ${waiver.reason})`, location, mentions: [] };
  return { ...term, fingerprint: fingerprintOf(term, withoutSpaces(term.text)) };
}

/**
 * A waiver is sealed as the clauses that it waives: an id names another clause once lines move.
 * `runs` are the sets of specs that may be verified together.
 */
export function termsOfWaivers(waivers: readonly Waiver[], runs: readonly (readonly Spec[])[], code: Code): Term[] {
  if (waivers.length === 0) return [];
  const [ofSpecs, ofCode] = [runs.flatMap(targetsIn), targetsInCode(code)];
  return waivers.flatMap((waiver: Waiver): Term[] => {
    // Which of two functions' like ids gets a suffix depends on the files of the run.
    const unsuffixed = { ...waiver, clause: waiver.clause.replace(/^(\S+)_\d+$/, '$1') };
    const covered = [
      ...ofSpecs.filter((target) => isCovered(target, waiver)),
      ...ofCode.filter((target) => isCovered(target, waiver) || isCovered(target, unsuffixed)),
    ];
    return covered.length > 0 ? covered.map((target) => termOf(waiver, target)) : [termOf(waiver)];
  });
}
