import type { Contract } from '../../contract/contract.js';
import { compare, literal, not, operation, or, read } from '../../ir/build.js';
import type { Expr, ExprOf, Variable } from '../../ir/program.js';
import { haveSameShape, isNumeric } from '../../ir/types.js';
import { conjunctsOf, freeVariablesOf, mapParts, subexpressionsOf, substitute } from '../../ir/walk.js';
import { atCall, atLoop } from '../../symbolic/trail.js';
import { asInt, plus, type Vocabulary } from './numeric.js';

type Narrowing = (quantifier: ExprOf<'quantifier'>) => Expr;

const MAX_COUNTERS = 3;

const isBeyondEquations = (expr: Expr): boolean =>
  expr.kind === 'operation' && /^int\.(pow|shiftLeft|\w+Div|\w+Rem)$/.test(expr.operator);

function narrowAll(expr: Expr, narrow: Narrowing): Expr {
  return expr.kind === 'quantifier' ? narrow(expr) : mapParts(expr, (part) => narrowAll(part, narrow));
}

/** The part of a range that a counter has passed, going up or down. */
function narrowings({ loop, changing }: Vocabulary): Narrowing[] {
  const inCondition = freeVariablesOf(loop.condition);
  const numbers = changing.filter(({ type }) => isNumeric(type));
  const counters = numbers.some((each) => inCondition.includes(each))
    ? numbers.filter((each) => inCondition.includes(each))
    : numbers;
  return counters.slice(0, MAX_COUNTERS).flatMap((variable): Narrowing[] => {
    const counter = asInt(read(variable), loop);
    const [upTo, after] = [counter, plus(counter, literal(1n))];
    return [upTo, after].flatMap((edge): Narrowing[] => [
      (whole) => ({ ...whole, to: edge }),
      (whole) => ({ ...whole, from: edge }),
    ]);
  });
}

/** A formula in a bound, said of the counter that runs up to it: `r == b ** i` for `r == b ** n`. */
function soFar(claims: readonly Expr[], { loop, changing, steady }: Vocabulary): Expr[] {
  const counters = freeVariablesOf(loop.condition).filter((each) => changing.includes(each) && isNumeric(each.type));
  const isPlain = (claim: Expr): boolean =>
    claim.kind === 'operation' && claim.operator === 'equal' && subexpressionsOf(claim).some(isBeyondEquations);
  return claims.filter(isPlain).flatMap((claim) =>
    freeVariablesOf(claim)
      .filter((bound) => steady.includes(bound))
      .flatMap((bound) =>
        counters
          .filter(({ type }) => type.kind === bound.type.kind)
          .map((counter) => substitute(claim, new Map([[bound, read(counter)]]))),
      ),
  );
}

/** What the `ensures` say, said of a variable in place of the result and of the items that the loop has passed. */
export function fromContract(
  { unit, ensures, result, procedure }: Contract,
  vocabulary: Vocabulary,
  aims: readonly Expr[] = [],
): Expr[] {
  const { changing, steady } = vocabulary;
  const wanted = [...ensures.map(({ expr }) => expr), ...aims];
  const onEntry = procedure.parameters.map((each): [Variable, Expr] => [
    each,
    read(changing.includes(each) ? atCall(unit, each) : each),
  ]);
  const known = [...changing, ...steady, ...procedure.parameters.map((each) => atCall(unit, each))];
  const isClosed = (expr: Expr): boolean => freeVariablesOf(expr).every((variable) => known.includes(variable));
  const stands = changing.filter(({ type }) => haveSameShape(type, result.type));
  const variantsOf = (claim: Expr): Expr[] =>
    (freeVariablesOf(claim).includes(result) && stands.length > 0 ? stands : [result]).map((each) =>
      substitute(claim, new Map([...onEntry, [result, read(each)]])),
    );
  const claims = wanted.flatMap(conjunctsOf).flatMap(variantsOf);
  const ways = narrowings(vocabulary);
  const quantifiers = subexpressionsOf(...wanted)
    .filter((expr) => expr.kind === 'quantifier')
    .flatMap(variantsOf) as ExprOf<'quantifier'>[];
  const parts = quantifiers.flatMap((whole) => ways.map((narrow) => narrow(whole))).filter(isClosed);
  const ofParts = parts.flatMap((part): Expr[] => {
    const alike = changing
      .map(read)
      .filter(({ type }) => type.kind === part.type.kind || (isNumeric(type) && isNumeric(part.type)));
    const equalities = alike.map((variable) =>
      variable.type.kind === 'float' ? operation('same', [variable, part]) : compare('==', variable, part),
    );
    return part.type.kind === 'bool' ? [part, not(part), ...equalities, ...equalities.map(not)] : equalities;
  });
  const wholes = claims.filter(isClosed);
  const partial = wholes
    .filter((claim) => subexpressionsOf(claim).some(({ kind }) => kind === 'quantifier'))
    .flatMap((claim) => ways.map((narrow) => narrowAll(claim, narrow)));
  // Before the first round, a result may not have its value yet.
  const counters =
    ways.length > 0
      ? freeVariablesOf(vocabulary.loop.condition).filter((each) => changing.includes(each) && isNumeric(each.type))
      : [];
  const unlessFirst = counters.flatMap((counter) =>
    [...wholes, ...partial].map((claim) =>
      or(compare('==', read(counter), read(atLoop(vocabulary.loop, counter))), claim),
    ),
  );
  return [...wholes, ...soFar(wholes, vocabulary), ...ofParts, ...partial, ...unlessFirst];
}
