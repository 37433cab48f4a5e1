import type { ExpressionOf } from '../ast.js';
import { didYouMean } from '../diagnostics.js';
import { OUTCOME_WORDS } from '../grammar/phrases.js';
import { asEntity, type Binder, invalid, type Local, meaningOf } from './binder.js';
import type { Field, Meaning, Type } from './model.js';
import { ANY, BOOLEAN, coreOf, identityOf, isMarkedSecret, listOf, STRING, TIMESTAMP } from './type-tools.js';

export function fieldsOf(type: Type | undefined): Map<string, Field> {
  const core = type && coreOf(type);
  return core?.kind === 'record' ? core.fields : new Map();
}

/** `isIdentity` is set where only the row's id is read, which is the same before and after. */
export function useLocal(binder: Binder, local: Local, field?: Field, isIdentity = false): Meaning {
  const { variable, isPresent } = local;
  const entity = asEntity(coreOf(variable.type));
  const identity = entity && identityOf(entity);
  const rewinds = binder.old && isPresent && identity && !isIdentity && field !== identity;
  if (binder.old && rewinds) binder.old.readsState = true;
  else if (binder.old && isPresent && !identity) binder.old.readsPresent = true;
  return {
    type: field?.type ?? variable.type,
    isSecret: local.isSecret || field?.flags.has('secret') === true,
    reference: { kind: 'variable', variable, field, rewound: rewinds ? entity : undefined },
  };
}

function bindLocal(binder: Binder, name: string, isIdentity: boolean): Meaning | undefined {
  const namesCall = binder.behavior !== undefined && (name === 'input' || name === 'result');
  for (const local of binder.locals.toReversed()) {
    if (!local.isImplicit) {
      if (local.variable.name === name) return useLocal(binder, local, undefined, isIdentity);
      continue;
    }
    const field = namesCall ? undefined : fieldsOf(local.variable.type).get(name);
    if (field) return useLocal(binder, local, field);
    const isWhole =
      name === 'this' ||
      name === 'self' ||
      (name === 'value' && !binder.behavior && coreOf(local.variable.type).kind !== 'record');
    if (isWhole) return useLocal(binder, local, undefined, isIdentity);
  }
  return undefined;
}

function bindCallPart(binder: Binder, node: ExpressionOf<'name'>, expected: Type | undefined): Meaning | undefined {
  const { behavior } = binder;
  const { name } = node;
  if (!behavior) return undefined;
  if (name === 'input') return meaningOf(behavior.input, { reference: { kind: 'input' } });
  const field = name === 'result' ? undefined : fieldsOf(behavior.input).get(name);
  if (field)
    return meaningOf(field.type, { isSecret: field.flags.has('secret'), reference: { kind: 'input-field', field } });
  const isCode = behavior.errors?.codes.includes(name) === true;
  const isOutcome = (isCode || OUTCOME_WORDS.includes(name)) && expected?.kind === 'boolean';
  if (isOutcome) return meaningOf(BOOLEAN, { reference: { kind: 'outcome', name } });
  if (name === 'logs') return meaningOf(listOf(STRING), { reference: { kind: 'logs' } });
  if (name !== 'result' && name !== 'output' && name !== 'error') return undefined;
  if (binder.isPrecondition)
    return invalid(binder, 'misplaced-name', `a precondition cannot read '${name}'; move the clause to post`, node);
  if (binder.old) binder.old.readsPresent = true;
  return name === 'error'
    ? meaningOf(ANY, { reference: { kind: 'error' } })
    : meaningOf(behavior.success, { isSecret: isMarkedSecret(behavior.success), reference: { kind: 'result' } });
}

function bindDeclared(binder: Binder, name: string, expected: Type | undefined): Meaning | undefined {
  const wanted = expected && coreOf(expected);
  const member = wanted?.kind === 'enum' ? wanted.members.get(name) : undefined;
  if (wanted && member !== undefined) return meaningOf(wanted, { reference: { kind: 'value', value: member } });
  const constant = binder.names.constant(name);
  if (constant)
    return meaningOf(constant.meanings.get(constant.expression)?.type ?? ANY, {
      reference: { kind: 'constant', value: constant },
    });
  const entity = asEntity(binder.names.type(name));
  if (entity) {
    if (binder.old) binder.old.readsState = true;
    return meaningOf(listOf(entity), { reference: { kind: 'rows', entity } });
  }
  if (name === 'now') return meaningOf(TIMESTAMP, { reference: { kind: 'built-in', name: 'now', args: [] } });
  // A name from another enum can never equal this value, so `status != OTHER` would hold for no reason.
  if (wanted?.kind === 'enum') return undefined;
  const value = binder.behavior?.errors?.codes.includes(name) ? name : binder.names.enumMember(name);
  return value === undefined ? undefined : meaningOf(ANY, { reference: { kind: 'value', value } });
}

function unknownName(binder: Binder, node: ExpressionOf<'name'>, expected: Type | undefined): Meaning {
  const { name } = node;
  const wanted = expected && coreOf(expected);
  if (wanted?.kind === 'enum' && /^\p{Lu}/u.test(name)) {
    return invalid(
      binder,
      'unknown-member',
      `'${name}' is not a member of ${wanted.name ?? 'the enum'}${didYouMean(name, wanted.members.keys())}`,
      node,
    );
  }
  const inScope = [
    ...binder.locals.flatMap(({ variable, isImplicit }) =>
      isImplicit ? [...fieldsOf(variable.type).keys()] : [variable.name],
    ),
    ...fieldsOf(binder.behavior?.input).keys(),
    ...(binder.behavior ? ['input', 'result', ...(binder.behavior.errors?.codes ?? [])] : []),
  ];
  const hint = fieldsOf(binder.behavior?.success).has(name)
    ? `; did you mean 'result.${name}'?`
    : didYouMean(name, inScope) || didYouMean(name, binder.names.all());
  return invalid(binder, 'unknown-name', `'${name}' is not declared${hint}`, node);
}

export function bindName(binder: Binder, node: ExpressionOf<'name'>, expected?: Type, isIdentity = false): Meaning {
  return (
    bindLocal(binder, node.name, isIdentity) ??
    bindCallPart(binder, node, expected) ??
    bindDeclared(binder, node.name, expected) ??
    unknownName(binder, node, expected)
  );
}

/** Whether a variable, a row's field or an input hides a declared type of this name. */
export function isShadowed({ locals, behavior }: Binder, name: string): boolean {
  const hides = ({ variable, isImplicit }: Local): boolean =>
    isImplicit ? fieldsOf(variable.type).has(name) : variable.name === name;
  return locals.some(hides) || fieldsOf(behavior?.input).has(name);
}

export function bindIs(binder: Binder, node: ExpressionOf<'is'>, operand: Meaning): Meaning {
  const { name } = node;
  const codes = binder.behavior?.errors?.codes ?? [];
  const isAboutCall = operand.reference?.kind === 'result' || operand.reference?.kind === 'error';
  if (isAboutCall && (OUTCOME_WORDS.includes(name) || codes.includes(name)))
    return meaningOf(BOOLEAN, { reference: { kind: 'outcome', name } });
  const core = coreOf(operand.type);
  const member = core.kind === 'enum' ? core.members.get(name) : undefined;
  if (member !== undefined) return meaningOf(BOOLEAN, { reference: { kind: 'value', value: member } });
  const type = binder.names.type(name);
  if (type && type.kind !== 'any') return meaningOf(BOOLEAN, { reference: { kind: 'instance', type } });
  const candidates = [...(core.kind === 'enum' ? core.members.keys() : []), ...codes, ...binder.names.all()];
  return invalid(
    binder,
    'unknown-name',
    `'${name}' is not a type, an outcome or a member of this enum${didYouMean(name, candidates)}`,
    node,
  );
}
