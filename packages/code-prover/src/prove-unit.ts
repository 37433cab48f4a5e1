import { type Contract, contractOf } from './contract/contract.js';
import type { Directive } from './contract/directives.js';
import type { Unit } from './ir/program.js';
import { Unsupported } from './ir/unsupported.js';
import type { Dialect } from './language.js';
import { directiveHeading, type Heading, headingOf, refused } from './report/clauses.js';
import type { Doubt, Finding } from './verify/findings.js';
import { findMissingRequires } from './verify/mend.js';
import type { Target } from './verify/targets.js';
import { type Verification, verifyProperties, type Workshop } from './verify/verify.js';

/** A clause whose counterexample, if it has one, has yet to be replayed. */
export interface Draft {
  heading: Heading;
  finding: Finding;
  target?: Target;
  /** A `requires` under which the whole contract is proved. */
  mend?: string;
  hasRequires?: boolean;
}

export interface UnitWorkshop extends Workshop {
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

async function proveContract(contract: Contract, workshop: UnitWorkshop): Promise<Draft[]> {
  const verification = await workshop.verify(contract);
  const isSettled = verification.verdicts.every(({ finding }) => finding.kind === 'proved');
  const mend = isSettled ? undefined : await findMissingRequires(contract, verification, workshop);
  const hasRequires = contract.requires.length > 0;
  return [...verification.verdicts, ...(await verifyProperties(contract, verification, workshop))].map(
    (verdict, at) => ({
      ...verdict,
      heading: headingOf(contract.unit, verdict.target),
      mend: at < verification.verdicts.length ? mend : undefined,
      hasRequires,
    }),
  );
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
    // It may have been meant to rule out the very input that would break the rest.
    const lost = [...malformed, ...strays].find(({ name }) => /^(?:req|pre|assum|$)/i.test(name));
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
