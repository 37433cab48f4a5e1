import * as ir from '../../../ir/build.js';
import type { Expr, Site } from '../../../ir/program.js';
import { haveSameShape, type Type } from '../../../ir/types.js';
import { ifSupported, Unsupported } from '../../../ir/unsupported.js';
import type { Field, PythonClass } from '../module/classes.js';
import { classOf } from '../module/classes.js';
import type { Parameter, PythonFunction } from '../module/functions.js';
import { type Arguments, argumentsIn, childOf, type Node, part, unparenthesized } from '../syntax/nodes.js';
import { checked, constant, either, hold, holdAll } from '../values/basics.js';
import { equals } from '../values/comparisons.js';
import { choose, convert, fieldOf, recordLike, sequence, unwrap } from '../values/convert.js';
import { dict } from '../values/dicts.js';
import { fits, tryJoin, widened } from '../values/join.js';
import { EXACT, isImmutable, nameOf, partsOf, traitsOf } from '../values/types.js';
import { lowerBuiltIn } from './built-ins.js';
import { lowerExpression } from './expressions.js';
import type { Instance } from './instance.js';
import { lowerMethodCall } from './members.js';
import { calledBy, externalOf, meaningOf, outerScope, type Scope, siteOf } from './scope.js';

type Slot = Pick<Parameter, 'name' | 'passing'> & { fallback?(): Expr };

/** Evaluates the arguments in the order of the call, and hands them over in that of the parameters. */
function withArguments(
  scope: Scope,
  slots: readonly Slot[],
  { positional, keywords }: Arguments,
  receiver: Expr | undefined,
  use: (args: Expr[]) => Expr,
): Expr {
  const given = [
    ...(receiver ? [receiver] : []),
    ...[...positional, ...keywords.values()].map((node) => lowerExpression(scope, node)),
  ];
  const count = given.length - keywords.size;
  const byKeyword = [...keywords.keys()].map((keyword) =>
    slots.findIndex(({ name, passing }) => name === keyword && passing !== 'by position'),
  );
  if (count > slots.filter(({ passing }) => passing !== 'by keyword').length || byKeyword.some((at) => at < count))
    throw new Unsupported('arguments that do not match the parameters');
  return holdAll(given, (held) =>
    use(
      slots.map(({ name, fallback }, at) => {
        const value =
          at < count ? held[at] : byKeyword.includes(at) ? held[count + byKeyword.indexOf(at)] : fallback?.();
        if (!value) throw new Unsupported(`a call that lacks the argument ${name}`);
        return value;
      }),
    ),
  );
}

function callInstance(instance: Instance, args: readonly Expr[], site: Site, result = instance.resultType()): Expr {
  const converted = args.map((arg, at) => convert(arg, instance.types[at] as Type, site));
  return ir.call(instance.unit, { parameters: instance.parameters, result }, converted, site);
}

/** Whether converting needs no condition: no int of unknown size has to pass as a float. */
function isLossless(actual: Type, target: Type): boolean {
  if (target.kind === 'optional' && actual.kind !== 'optional') return isLossless(actual, target.inner);
  if (actual.kind === 'int' && target.kind === 'float') return (traitsOf(actual).intBound ?? EXACT + 1n) <= EXACT;
  return (
    haveSameShape(actual, target) ||
    partsOf(actual).every((inner, at) => isLossless(inner, partsOf(target)[at] ?? partsOf(target)[0] ?? inner))
  );
}

/** Keeps to the function with the contract wherever it acts on these arguments as on those that it declares. */
function callByContract(
  callee: PythonFunction,
  declared: Instance,
  args: readonly Expr[],
  site: Site,
): Expr | undefined {
  const present = args.map((arg, at) =>
    declared.types[at]?.kind === 'optional' ? arg : unwrap(arg, site, 'unmodelled'),
  );
  const joined = present.map(({ type }, at) =>
    tryJoin(widened(type).kind === 'int' ? type : widened(type), declared.types[at] as Type),
  );
  const isAlike = (type: Type | undefined, at: number): type is Type =>
    type !== undefined &&
    haveSameShape(type, declared.types[at] as Type) &&
    isLossless((present[at] as Expr).type, type);
  if (!joined.every(isAlike)) return undefined;
  if (present.every(({ type }, at) => fits(type, declared.types[at] as Type)))
    return callInstance(declared, present, site);
  const loosened = callee.specialised(joined.map(widened));
  return loosened.isSameAs(declared) ? callInstance(declared, present, site, loosened.resultType()) : undefined;
}

export function callFunction(scope: Scope, callee: PythonFunction, args: Arguments, site: Site, receiver?: Expr): Expr {
  if (scope.before !== undefined)
    throw new Unsupported(`a call of ${callee.unit.name} outside any function`, site, 'write its value out');
  const defaultOf = (initial: Node): Expr => {
    const value = lowerExpression(outerScope(callee.module, callee.node.start, callee.owner), initial);
    if (isImmutable(value.type)) return value;
    throw new Unsupported(
      'a default value that can be changed',
      callee.module.file.siteOf(initial),
      'use None or a tuple',
    );
  };
  const slots = callee.parameters.map(
    ({ initial, ...slot }): Slot => ({ ...slot, fallback: initial && (() => defaultOf(initial)) }),
  );
  return withArguments(scope, slots, args, receiver, (values) => {
    const declared = receiver ? undefined : ifSupported(() => callee.declared());
    if (declared && values.every(({ type }, at) => fits(type, declared.types[at] as Type)))
      return callInstance(declared, values, site);
    const byContract =
      declared && callee.hasContract ? ifSupported(() => callByContract(callee, declared, values, site)) : undefined;
    return byContract ?? callInstance(callee.specialised(values.map(({ type }) => widened(type))), values, site);
  });
}

function defaultOfField(of: PythonClass, { initial }: Field, site: Site): Slot['fallback'] {
  if (!initial) return undefined;
  const scope = outerScope(of.module, initial.start, of);
  if (calledBy(scope, initial) !== 'dataclasses.field') return () => lowerExpression(scope, initial);
  const { keywords } = argumentsIn(childOf(initial, 'arguments'));
  const [value, factory] = [keywords.get('default'), keywords.get('default_factory')];
  if (factory) return externalOf(scope, factory) === 'list' ? () => sequence([], site) : undefined;
  return value && (() => lowerExpression(scope, value));
}

function memberWithValue(of: PythonClass, wanted: Expr, site: Site): Expr {
  const members = traitsOf(of.type).class?.members ?? [];
  if (classOf(wanted.type) === of) return wanted;
  const matches = members.map(({ value }) => equals(wanted, constant(value), site));
  const found = members
    .map((member) => of.valueOf(member))
    .reduceRight((rest, member, at) => choose(matches[at] as Expr, member, rest, site));
  if (wanted.type.kind === 'optional' && classOf(wanted.type.inner))
    throw new Unsupported(`${of.name} of ${nameOf(wanted.type)}`);
  return checked(either(...matches), 'bad argument', site, found);
}

/** With `original`, it is `dataclasses.replace` or `_replace`. */
function construct(scope: Scope, of: PythonClass, args: Arguments, site: Site, original?: Expr): Expr {
  const { type, form } = of;
  if (of.bindings.has('__post_init__')) throw new Unsupported(`making a ${of.name}, which has a __post_init__`, site);
  const passing = original || of.has('kw_only') ? 'by keyword' : 'either way';
  if (type.kind !== 'record')
    return withArguments(scope, [{ name: 'value', passing }], args, undefined, ([value]) =>
      memberWithValue(of, value as Expr, site),
    );
  if (form === 'typed dict' && args.positional.length === 0)
    return dict(
      [...args.keywords].map(([name, node]) => [constant(name), lowerExpression(scope, node)]),
      site,
    );
  if (form === 'typed dict') throw new Unsupported(`positional arguments of ${of.name}`, site, 'use keywords');
  const slots = of.fields.map(
    (field): Slot => ({
      name: field.name,
      passing,
      fallback: original ? () => fieldOf(original, field.name) : defaultOfField(of, field, site),
    }),
  );
  return withArguments(scope, slots, args, undefined, (values) =>
    recordLike(type, new Map(slots.map(({ name }, at) => [name, values[at] as Expr]))),
  );
}

function lowerReplace(scope: Scope, { positional: [first, ...rest], keywords }: Arguments, site: Site): Expr {
  const original = first && unwrap(lowerExpression(scope, first), site);
  const of = original && classOf(original.type);
  if (!original || of?.form !== 'dataclass') throw new Unsupported('replace on something that is no dataclass');
  return hold(original, (held) => construct(scope, of, { positional: rest, keywords }, site, held));
}

export function lowerCall(scope: Scope, node: Node): Expr {
  const [site, callee] = [siteOf(scope, node), unparenthesized(part(node, 'function'))];
  const args = argumentsIn(part(node, 'arguments'));
  const meaning = meaningOf(scope, callee);
  if (!meaning && callee.type === 'attribute') return lowerMethodCall(scope, callee, args, site);
  if (meaning?.kind === 'external')
    return meaning.path === 'dataclasses.replace'
      ? lowerReplace(scope, args, site)
      : lowerBuiltIn(scope, meaning.path, args, site);
  if (meaning?.kind === 'class') return construct(scope, meaning.class, args, site);
  if (meaning?.kind === 'function' && meaning.function.role !== 'property')
    return callFunction(scope, meaning.function, args, site);
  const isNewType =
    meaning?.kind === 'assigned' && calledBy(outerScope(meaning.module), meaning.node) === 'typing.NewType';
  if (isNewType)
    return withArguments(
      scope,
      [{ name: 'value', passing: 'by position' }],
      args,
      undefined,
      ([value]) => value as Expr,
    );
  throw new Unsupported(
    `a call of ${callee.text}, which is no top-level function`,
    site,
    'call a function that is defined once with def',
  );
}
