import type { Spec } from '@isl-lang/isl-parser';
import { type Contract, contractOf } from './contract/contract.js';
import { type Directive, mayBeRequires } from './contract/directives.js';
import type { Unit } from './ir/program.js';
import { Unsupported } from './ir/unsupported.js';
import type { Dialect } from './language.js';
import { directiveHeading, type Heading, headingOf } from './report/clauses.js';
import { specTargets } from './spec/clauses.js';
import { baseTypesOf, type Link, linkOf } from './spec/link.js';
import { refused } from './verify/explain.js';
import type { Doubt, Finding } from './verify/findings.js';
import { findGap } from './verify/gaps.js';
import { mainGoal, propertyGoal, type Sample } from './verify/goal.js';
import { findMissingRequires } from './verify/mend.js';
import { rulesOutSomeResult } from './verify/substance.js';
import type { Target } from './verify/targets.js';
import { type Verification, verifyBeside, verifyProperties, type Workshop } from './verify/verify.js';

/** A clause whose counterexample, if it has one, has yet to be replayed. */
export interface Draft {
  heading: Heading;
  finding: Finding;
  target?: Target;
  /** A `requires` under which the whole contract is proved. */
  mend?: string;
  hasRequires?: boolean;
  isOfSpec?: boolean;
  longRuns?: readonly Sample[];
  isVacuous?: boolean;
}

export interface UnitWorkshop extends Workshop {
  specs: readonly Spec[];
  marksVacuous?: boolean;
  verify(contract: Contract): Promise<Verification>;
}

export function open(heading: Heading, doubt: Doubt): Draft {
  return { heading, finding: { kind: 'open', doubt } };
}

/** One clause for each directive that claims something, or else the safety clause. */
function allOpen(unit: Unit, directives: readonly Directive[], doubt: Doubt): Draft[] {
  const headings = directives
    .filter(({ name }) => name !== 'requires')
    .map((directive) => directiveHeading(unit.name, directive));
  return (headings.length > 0 ? headings : [headingOf(unit, { kind: 'safety' })]).map((heading) =>
    open(heading, doubt),
  );
}

function linksOf(contract: Contract, specs: readonly Spec[]): { links: Link[]; unlinked: Draft[] } {
  const [links, unlinked]: [Link[], Draft[]] = [[], []];
  for (const directive of contract.implements) {
    try {
      links.push(linkOf(contract, directive, specs));
    } catch (thrown) {
      if (!(thrown instanceof Unsupported)) throw thrown;
      const doubt: Doubt = { ...refused(thrown, directive.site), category: 'missing_data', reason: thrown.construct };
      unlinked.push(open(directiveHeading(contract.unit.name, directive), doubt));
    }
  }
  return { links, unlinked };
}

async function isVacuous({ finding, target }: Draft, contract: Contract, { solver }: Workshop): Promise<boolean> {
  if (finding.kind !== 'proved' || target?.kind !== 'claim') return false;
  const property = contract.properties.find(({ expr }) => expr === target.expr);
  const goal = property ? propertyGoal(contract, property) : mainGoal(contract);
  return !(target.expr && (await rulesOutSomeResult(goal, target.expr, solver)));
}

async function proveContract(written: Contract, workshop: UnitWorkshop): Promise<Draft[]> {
  const { links, unlinked } = linksOf(written, workshop.specs);
  // Without the types of its inputs, a counterexample might be no input of the behavior.
  if (unlinked.length > 0) return unlinked;
  const assumed = links.flatMap((link) => baseTypesOf(link).map((expr) => ({ directive: link.directive, expr })));
  const contract = assumed.length > 0 ? { ...written, requires: [...assumed, ...written.requires] } : written;
  const verification = await workshop.verify(contract);
  const ofSpec = links.flatMap((link) => specTargets(link, workshop.specs));
  // A spec has clauses about rejections too.
  const specGoal = { ...mainGoal(contract), guards: [], aims: ofSpec.flatMap(({ expr }) => expr ?? []) };
  const verdicts = [
    ...verification.verdicts,
    ...(ofSpec.length > 0 ? await verifyBeside(specGoal, ofSpec, verification, workshop) : []),
  ];
  const mend = await findMissingRequires(contract, verdicts, workshop);
  const hasRequires = written.requires.length > 0;
  const drafts = [...verdicts, ...(await verifyProperties(contract, verification, workshop))].map((verdict): Draft => {
    const heading = ofSpec.find((each) => each === verdict.target)?.heading;

    return {
      ...verdict,
      heading: heading ?? headingOf(contract.unit, verdict.target),
      isOfSpec: heading !== undefined,
      mend: mend?.targets.includes(verdict.target) ? mend.text : undefined,
      hasRequires,
    };
  });
  const proved = drafts.filter(({ finding }) => finding.kind === 'proved');
  const doubt = proved.length > 0 ? await findGap(contract, workshop.solver) : undefined;
  if (doubt) {
    for (const draft of proved) draft.finding = { kind: 'open', doubt };
    // It was proved with the same gap.
    for (const draft of drafts) draft.mend = undefined;
  }
  if (workshop.marksVacuous) for (const draft of drafts) draft.isVacuous = await isVacuous(draft, contract, workshop);
  return drafts;
}

/** `directives` are all that stand above or inside the function. None goes without a clause, but a sound `requires`. */
export async function proveUnit(
  unit: Unit,
  directives: readonly Directive[],
  dialect: Dialect,
  workshop: UnitWorkshop,
): Promise<Draft[]> {
  const faults: Draft[] = [];
  let sound = directives;
  try {
    const contract = contractOf(unit, dialect);
    const isAmong = (some: readonly Directive[], { site }: Directive): boolean =>
      some.some((each) => each.site.start === site.start);
    const strays = directives.filter((each) => !isAmong(contract.directives, each));
    const malformed = contract.malformed.map(({ directive }) => directive);
    sound = directives.filter((each) => !isAmong([...strays, ...malformed], each));
    for (const { directive, problem } of contract.malformed)
      faults.push(
        open(directiveHeading(unit.name, directive), {
          ...refused(problem, unit.site),
          reason: `this directive cannot be read: it has ${problem.construct}`,
        }),
      );
    for (const stray of strays)
      faults.push(
        open(directiveHeading(unit.name, stray), {
          category: 'unsupported_expr',
          reason: 'this directive is neither above the function nor above a loop',
          suggestion: 'move it there',
        }),
      );
    const lost = [...malformed, ...strays].find(mayBeRequires);
    if (!lost) return [...faults, ...(await proveContract(contract, workshop))];
    return [
      ...faults,
      ...allOpen(unit, sound, {
        category: 'unsupported_expr',
        reason: `what line ${lost.site.line} requires is not known`,
        suggestion: 'correct that directive',
      }),
    ];
  } catch (thrown) {
    if (!(thrown instanceof Unsupported)) throw thrown;
    return [...faults, ...allOpen(unit, sound, refused(thrown, unit.site))];
  }
}
