import { and, compare, conditional, literal, not, operation, or, TRUE } from '../ir/build.js';
import { OPERATORS, type Signature } from '../ir/operators.js';
import type { Expr, ExprOf } from '../ir/program.js';
import { mapParts, partsOf } from '../ir/walk.js';

type Covers = (read: Expr) => boolean;

function mayDivideByZero(read: Expr): boolean {
  if (read.kind !== 'operation' || (OPERATORS[read.operator] as Signature).fault !== 'division by zero') return false;
  const divisor = read.args[1] as Expr;
  return divisor.kind !== 'literal' || divisor.value === 0n;
}

/** What an operation that reads an optional, an item or a character needs, or one that divides. */
export function needOf(read: ExprOf<'operation'>): Expr {
  const { operator, args } = read;
  const [whole, start, end] = args as [Expr, Expr, Expr];
  if (mayDivideByZero(read)) return compare('!=', start, literal(0n));
  if (operator === 'optional.get') return not(operation('optional.isAbsent', [whole]));
  if (operator !== 'array.get' && operator !== 'string.slice') return TRUE;
  const fits =
    operator === 'array.get'
      ? compare('<', start, operation('array.length', [whole]))
      : compare('<=', end, operation('string.length', [whole]));
  return and(compare('<=', literal(0n), start), fits);
}

export function joined(tests: Expr[]): Expr {
  const open = tests.filter((test) => test !== TRUE);
  return open.length === 0 ? TRUE : and(...open);
}

/** Whether all that `expr` reads is there. It is `TRUE` itself if nothing can be absent. */
function isThere(expr: Expr, covers: Covers): Expr {
  const of = (part: Expr): Expr => isThere(part, covers);
  const branching = (test: Expr, whenTrue: Expr, whenFalse: Expr): Expr =>
    joined([of(test), whenTrue === TRUE && whenFalse === TRUE ? TRUE : conditional(test, whenTrue, whenFalse)]);
  switch (expr.kind) {
    case 'and':
      return branching(expr.left, of(expr.right), TRUE);
    case 'or':
      return branching(expr.left, TRUE, of(expr.right));
    case 'conditional':
      return branching(expr.condition, of(expr.whenTrue), of(expr.whenFalse));
    case 'let': {
      const body = of(expr.body);
      return joined([of(expr.value), body === TRUE ? TRUE : { ...expr, type: body.type, body }]);
    }
    case 'guard':
      return joined([of(expr.condition), expr.condition, of(expr.value)]);
    case 'quantifier':
      return joined([of(expr.from), of(expr.to)]);
    default:
      return joined([...partsOf(expr).map(of), expr.kind === 'operation' && covers(expr) ? needOf(expr) : TRUE]);
  }
}

const anything: Covers = () => true;
/** A member of a missing object is an error in JavaScript too, and a zero divisor gives no `undefined`. */
const anyButObjects: Covers = (read) => read.type.kind !== 'record' && !mayDivideByZero(read);

function falseIfAbsent(test: Expr, covers: Covers, read = test): Expr {
  const isReadable = isThere(read, covers);
  return isReadable === TRUE ? test : and(isReadable, test);
}

const alternativesOf = (claim: Expr): Expr[] =>
  claim.kind === 'or' ? [claim.left, claim.right].flatMap(alternativesOf) : [claim];

/** Reads the tests inside a value, as in a count, as JavaScript does. */
function withTests(value: Expr): Expr {
  return mapParts(value, (part) =>
    value.kind === 'conditional' && value.condition === part ? inJavaScript(part) : withTests(part),
  );
}

/** As JavaScript reads it, where a test of `undefined` is false, so that its opposite is true. */
function inJavaScript(claim: Expr): Expr {
  switch (claim.kind) {
    case 'and':
    case 'or':
      return { ...claim, left: inJavaScript(claim.left), right: inJavaScript(claim.right) };
    case 'conditional':
      return conditional(inJavaScript(claim.condition), inJavaScript(claim.whenTrue), inJavaScript(claim.whenFalse));
    case 'let': {
      const value = withTests(claim.value);
      return falseIfAbsent({ ...claim, value, body: inJavaScript(claim.body) }, anyButObjects, value);
    }
    case 'quantifier':
      return { ...claim, body: inJavaScript(claim.body) };
    default:
      return claim.kind === 'operation' && claim.args.every(({ type }) => type.kind === 'bool')
        ? { ...claim, args: claim.args.map(inJavaScript) }
        : falseIfAbsent(withTests(claim), anyButObjects);
  }
}

/**
 * A `requires` without a value is not met, so no proof covers that input. This keeps the inputs that it plainly lets
 * in, as `limit > 0 || limit === undefined` does. Where false and no value are alike, its form stays as it is.
 */
export function admittingAbsence(claim: Expr, isJavaScript: boolean): Expr {
  const admitting = (part: Expr): Expr => admittingAbsence(part, isJavaScript);
  const tested = (part: Expr): Expr => (isJavaScript ? inJavaScript(part) : part);
  const valued = (part: Expr): Expr => (isJavaScript ? withTests(part) : part);
  switch (claim.kind) {
    case 'and':
      return { ...claim, left: admitting(claim.left), right: admitting(claim.right) };
    case 'or': {
      const first = alternativesOf(claim.left).map((each) => falseIfAbsent(admitting(each), anything));
      return or(...first, admitting(claim.right));
    }
    case 'conditional':
      return conditional(tested(claim.condition), admitting(claim.whenTrue), admitting(claim.whenFalse));
    case 'let':
      return { ...claim, value: valued(claim.value), body: admitting(claim.body) };
    case 'quantifier':
      return { ...claim, body: admitting(claim.body) };
    default:
      return claim.kind === 'operation' && claim.args.every(({ type }) => type.kind === 'bool')
        ? tested(claim)
        : valued(claim);
  }
}
