import { FALSE, TRUE } from '../../../ir/build.js';
import type { Operator } from '../../../ir/operators.js';
import type { Expr, Site } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { textIn } from '../syntax/literals.js';
import { type Arguments, childrenOf, type Node, unparenthesized } from '../syntax/nodes.js';
import {
  after,
  apply,
  both,
  canFail,
  checked,
  compare,
  constant,
  either,
  hold,
  holdAll,
  isConstant,
  not,
  scalarOf,
  ZERO,
} from '../values/basics.js';
import { extreme } from '../values/comparisons.js';
import { isAbsent, lengthOf, sequence, truthOf, tuple, unwrap } from '../values/convert.js';
import { toFloat } from '../values/floats.js';
import { absolute, arithmetic, numberOf, round, toInt } from '../values/numbers.js';
import { copied } from '../values/sequences.js';
import { innerOf, isImmutable, isText, isTuple, nameOf, retyped, traitsOf, withTraits } from '../values/types.js';
import { lowerCondition, lowerExpression } from './expressions.js';
import { iterationOver } from './iteration.js';
import { countOf, extremeOf, listOf, sampleOf, someOf, sumOf } from './scans.js';
import { calledBy, meaningOf, type Scope } from './scope.js';
import { isComprehension, type Stream, streamOver, withStream } from './streams.js';

interface Call {
  scope: Scope;
  site: Site;
  first: Node;
  rest: Node[];
  keywords: Arguments['keywords'];
}

interface BuiltIn {
  /** The most positional arguments. It needs at least one. */
  most: number;
  keywords?: readonly string[];
  lower(call: Call): Expr;
}

function unary(lower: (value: Expr, site: Site) => Expr): BuiltIn {
  return { most: 1, lower: ({ scope, first, site }) => lower(lowerExpression(scope, first), site) };
}

function onNumber(lower: (value: Expr, site: Site) => Expr): BuiltIn {
  return unary((value, site) => lower(numberOf(value, site), site));
}

function onFloat(lower: (value: Expr, site: Site) => Expr): BuiltIn {
  return onNumber((value, site) => hold(toFloat(value, site), (held) => lower(held, site)));
}

function rounding(operator?: Operator): BuiltIn {
  return onNumber((value, site) => toInt(value, site, operator));
}

function binary(lower: (a: Expr, b: Expr, call: Call) => Expr, keywords?: readonly string[]): BuiltIn {
  const lowerBoth = (call: Call): Expr => {
    const { scope, first, rest } = call;
    if (!rest[0]) throw new Unsupported('a call that lacks an argument');
    return holdAll([lowerExpression(scope, first), lowerExpression(scope, rest[0])], ([a, b]) => lower(a, b, call));
  };
  return { most: 2, keywords, lower: lowerBoth };
}

/** The second argument, which may have a keyword. It is evaluated out of turn, so it must not fail. */
function extra({ scope, rest, keywords }: Call, keyword: string): Expr | undefined {
  if (rest[0] && keywords.has(keyword)) throw new Unsupported(`a repeated argument ${keyword}`);
  const node = rest[0] ?? keywords.get(keyword);
  const value = node && lowerExpression(scope, node);
  if (value && canFail(value))
    throw new Unsupported(`a ${keyword} that may fail`, undefined, 'assign it to a name first');
  return value;
}

function extremes(which: 'min' | 'max'): BuiltIn {
  const lower = (call: Call): Expr => {
    const { scope, first, rest, site, keywords } = call;
    if (rest.length === 0)
      return withStream(scope, first, (stream) => extremeOf(which, stream, extra(call, 'default')));
    if (keywords.size > 0) throw new Unsupported(`a default of ${which} with several arguments`);
    const values = [first, ...rest].map((node) => lowerExpression(scope, node));
    return holdAll(values, (held) => held.reduce((best, value) => extreme(which, best, value, site)));
  };
  return { most: Infinity, keywords: ['default'], lower };
}

function quantified(wanted: boolean): BuiltIn {
  const lower = ({ scope, first, site }: Call): Expr => {
    const scan = (stream: Stream): Expr =>
      someOf(stream, (value) => (wanted ? truthOf(value, site) : not(truthOf(value, site))));
    // A list is made in full before anything stops early.
    const decide = (stream: Stream): Expr => {
      const isEager = unparenthesized(first).type === 'list_comprehension';
      const mayFail =
        isEager &&
        (stream.elements ?? [sampleOf(stream)]).some(({ isKept, value }) => canFail(isKept) || canFail(value));
      return mayFail
        ? hold(listOf(stream), (list) => scan(streamOver(scope, iterationOver(list, site), site)))
        : scan(stream);
    };
    const found = withStream(scope, first, decide, true);
    return wanted ? found : not(found);
  };
  return { most: 1, lower };
}

function collected({ scope, first, site }: Call, container?: 'tuple'): Expr {
  const node = unparenthesized(first);
  const isValue = !isComprehension(node) && node.type !== 'call' && meaningOf(scope, node)?.kind !== 'class';
  const value = isValue ? unwrap(lowerExpression(scope, node), site) : undefined;
  if (value && (isTuple(value.type) || (value.type.kind === 'array' && traitsOf(value.type).container !== 'set')))
    return copied(value, site, container);
  const list = withStream(scope, node, listOf);
  return retyped(list, withTraits(list.type, { container }));
}

const MAX_SORTED = 5;

function sorted(stream: Stream): Expr {
  const { elements, site } = stream;
  const isFewInts = elements?.every(({ isKept, value }) => scalarOf(isKept) === true && value.type.kind === 'int');
  if (!elements || !isFewInts || elements.length > MAX_SORTED)
    throw new Unsupported(`sorting anything but up to ${MAX_SORTED} ints`, site, 'require the list to be sorted');
  const insert = (done: Expr[], passed: Expr[], [value, ...todo]: Expr[]): Expr => {
    const [next, ...later] = done;
    if (!value) return sequence(done, site);
    if (!next) return insert([...passed, value], [], todo);
    return holdAll([extreme('min', next, value, site), extreme('max', next, value, site)], ([low, high]) =>
      insert(later, [...passed, low], [high, ...todo]),
    );
  };
  return holdAll(
    elements.map(({ value }) => value),
    (held) => insert([], [], [...held]),
  );
}

function constantSet({ scope, first, site }: Call): Expr {
  const value = lowerExpression(scope, first);
  const items =
    value.kind === 'array' ? value.items : value.kind === 'record' && isTuple(value.type) && [...value.fields.values()];
  if (!items || !isConstant(value) || !items.every(({ type }) => isImmutable(type)))
    throw new Unsupported('a set that is no constant', site, 'use a list');
  return sequence(items, site, 'set');
}

function lowerFloat({ scope, first, site }: Call): Expr {
  const [, sign, word] = /^([+-]?)(inf|infinity|nan)$/i.exec(textIn(first) ?? '') ?? [];
  if (word) return constant(/nan/i.test(word) ? NaN : sign === '-' ? -Infinity : Infinity);
  return toFloat(numberOf(lowerExpression(scope, first), site), site);
}

function lowerLength({ scope, first, site }: Call): Expr {
  const node = unparenthesized(first);
  if (node.type === 'list_comprehension' || calledBy(scope, node) === 'range') return withStream(scope, node, countOf);
  return lengthOf(unwrap(lowerExpression(scope, node), site), site);
}

function isClose(left: Expr, right: Expr, { scope, site, keywords }: Call): Expr {
  const [relative, least] = [['rel_tol', 1e-9] as const, ['abs_tol', 0] as const].map(([name, usual]) => {
    const node = keywords.get(name);
    const tolerance = node ? scalarOf(toFloat(numberOf(lowerExpression(scope, node), site), site)) : usual;
    if (typeof tolerance !== 'number' || !(tolerance >= 0))
      throw new Unsupported(`a ${name} that is negative or no constant`);
    return constant(tolerance);
  }) as [Expr, Expr];
  const size = (of: Expr): Expr => apply('float.abs', [of]);
  return holdAll([toFloat(numberOf(left, site), site), toFloat(numberOf(right, site), site)], ([a, b]) =>
    hold(size(apply('float.sub', [b, a])), (gap) => {
      const limits = [size(apply('float.mul', [relative, b])), size(apply('float.mul', [relative, a])), least];
      const areFinite = both(apply('float.isFinite', [a]), apply('float.isFinite', [b]));
      return either(compare('==', a, b), both(areFinite, either(...limits.map((limit) => compare('<=', gap, limit)))));
    }),
  );
}

/** The built-in classes that a value of the type is certainly an instance of, and those that it may be one of. */
function classesOf({ type }: Expr): { certain: string[]; possible: string[] } {
  const inner = innerOf(type);
  const { intBound, mayBeSubclass, container, class: tag } = traitsOf(inner);
  if (inner.kind === 'bool') return { certain: ['bool', 'int'], possible: [] };
  if (inner.kind === 'float' && intBound !== undefined) return { certain: [], possible: ['float', 'int', 'bool'] };
  if (container === 'sequence') return { certain: [], possible: ['list', 'tuple'] };
  const name = isText(inner) ? 'str' : isTuple(inner) ? 'tuple' : (container ?? inner.kind.replace('array', 'list'));
  return { certain: tag?.form === 'enum' ? [] : [name], possible: mayBeSubclass ? ['bool'] : [] };
}

function isInstance({ scope, first, rest: [classes], site }: Call): Expr {
  const value = lowerExpression(scope, first);
  const listed = (node: Node): Node[] =>
    /^(tuple|binary_operator)$/.test(node.type) ? childrenOf(node).flatMap(listed) : [node];
  const { certain, possible } = classesOf(value);
  const { class: tag, mayBeSubclass } = traitsOf(innerOf(value.type));
  const wanted = listed(unparenthesized(classes ?? first)).map((node) => {
    const meaning = meaningOf(scope, node);
    if (meaning?.kind === 'external' && /^(bool|int|float|str|list|tuple|dict)$/.test(meaning.path))
      return meaning.path;
    const asked = meaning?.kind === 'class' && !mayBeSubclass ? traitsOf(meaning.class.type).class : undefined;
    if (asked) return asked === tag ? 'its own' : 'another';
    throw new Unsupported(`isinstance with ${node.text}`, site);
  });
  const covers = possible.length > 1 && possible.slice(0, 2).every((name) => wanted.includes(name));
  if (covers || wanted.some((name) => name === 'its own' || certain.includes(name)))
    return value.type.kind === 'optional' ? not(isAbsent(value)) : after(value, TRUE);
  if (!wanted.some((name) => possible.includes(name))) return after(value, FALSE);
  throw new Unsupported(`isinstance on a ${nameOf(value.type)} whose class is not certain`, site);
}

function lowerStr(value: Expr, site: Site): Expr {
  const { class: tag, mayBeSubclass } = traitsOf(value.type);
  if (isText(value.type) && !tag && !mayBeSubclass) return value;
  throw new Unsupported(`formatting ${nameOf(value.type)} as text`, site, 'return the value, and format it elsewhere');
}

function lowerRound(call: Call): Expr {
  return round(numberOf(lowerExpression(call.scope, call.first), call.site), extra(call, 'ndigits'), call.site);
}

const BUILT_INS: Record<string, BuiltIn> = {
  abs: onNumber(absolute),
  all: quantified(false),
  any: quantified(true),
  bool: { most: 1, lower: ({ scope, first }) => lowerCondition(scope, first) },
  divmod: binary((a, b, { site }) => tuple([arithmetic('//', a, b, site), arithmetic('%', a, b, site)])),
  float: { most: 1, lower: lowerFloat },
  frozenset: { most: 1, lower: constantSet },
  int: rounding(),
  isinstance: { most: 2, lower: isInstance },
  len: { most: 1, lower: lowerLength },
  list: { most: 1, lower: (call) => collected(call) },
  max: extremes('max'),
  min: extremes('min'),
  pow: binary((a, b, { site }) => arithmetic('**', a, b, site)),
  round: { most: 2, keywords: ['ndigits'], lower: lowerRound },
  set: { most: 1, lower: constantSet },
  sorted: { most: 1, lower: ({ scope, first }) => withStream(scope, first, sorted) },
  str: unary(lowerStr),
  sum: {
    most: 2,
    keywords: ['start'],
    lower: (call) => withStream(call.scope, call.first, (stream) => sumOf(stream, extra(call, 'start') ?? ZERO)),
  },
  tuple: { most: 1, lower: (call) => collected(call, 'tuple') },
  'math.ceil': rounding('float.ceil'),
  'math.fabs': onFloat((value) => apply('float.abs', [value])),
  'math.floor': rounding('float.floor'),
  'math.isclose': binary(isClose, ['rel_tol', 'abs_tol']),
  'math.isfinite': onFloat((value) => apply('float.isFinite', [value])),
  'math.isinf': onFloat((value) => compare('==', apply('float.abs', [value]), constant(Infinity))),
  'math.isnan': onFloat((value) => apply('float.isNaN', [value])),
  'math.sqrt': onFloat((value, site) =>
    checked(not(compare('<', value, constant(0))), 'bad argument', site, apply('float.sqrt', [value])),
  ),
  'math.trunc': rounding(),
};

export function lowerBuiltIn(scope: Scope, path: string, { positional, keywords }: Arguments, site: Site): Expr {
  const builtIn = Object.hasOwn(BUILT_INS, path) ? BUILT_INS[path] : undefined;
  if (!builtIn) throw new Unsupported(`a call of ${path}`, site, 'call it outside, and pass its result as a parameter');
  const [first, ...rest] = positional;
  if (!first && keywords.size === 0 && path === 'list') return sequence([], site);
  const stray = [...keywords.keys()].find((keyword) => !builtIn.keywords?.includes(keyword));
  if (stray) throw new Unsupported(`the argument ${stray} of ${path}`, site, 'write the loop out');
  if (!first || positional.length > builtIn.most)
    throw new Unsupported(`${path} with ${positional.length} arguments`, site);
  return builtIn.lower({ scope, site, first, rest, keywords });
}
