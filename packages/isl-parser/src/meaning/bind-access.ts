import type { Expression, ExpressionOf } from '../ast.js';
import { diagnostic, didYouMean } from '../diagnostics.js';
import { bind } from './bind.js';
import { bindName, fieldsOf, isShadowed, useLocal } from './bind-names.js';
import { bindQuery, QUERY_NAMES } from './bind-queries.js';
import { type Binder, invalid, meaningOf } from './binder.js';
import { BUILT_IN_NAMES, type BuiltInName, builtInNamed, signatureOf } from './built-ins.js';
import type { Meaning, RecordType, Type } from './model.js';
import { ANY, coreOf, elementOf, hasConstraints, identityOf, listOf } from './type-tools.js';

const NAMESPACES = ['Math', 'Object'];

function builtInFor(name: string, expected: Type | undefined): BuiltInName | undefined {
  if (name === 'unique') return expected?.kind === 'boolean' ? 'is_unique' : 'distinct';
  return builtInNamed(name);
}

function applyBuiltIn(binder: Binder, node: Expression, name: BuiltInName, args: Expression[]): Meaning {
  const { arity, returns } = signatureOf(name);
  if (args.length < arity[0] || args.length > arity[1]) {
    const count = arity[0] === arity[1] ? arity[0] : `${arity[0]} to ${arity[1]}`;
    return invalid(
      binder,
      'type-mismatch',
      `${name} takes ${count} arguments, counting any value before its dot, but has ${args.length}`,
      node,
    );
  }
  const meanings = args.map((arg) => binder.meanings.get(arg));
  const asksForFormat = name === 'is_valid' && 'name' in node && /format$/i.test(node.name);
  if (asksForFormat && !hasConstraints(meanings[0]?.type ?? ANY)) {
    return invalid(
      binder,
      'type-mismatch',
      "this value's type declares no format; give it one, as in String { format: email }",
      node,
    );
  }
  const type = typeof returns === 'function' ? returns(meanings[0]?.type ?? ANY) : returns;
  const isSecret = name !== 'length' && meanings.some((meaning) => meaning?.isSecret);
  return { type, isSecret, reference: { kind: 'built-in', name, args } };
}

function bindEntityMember(binder: Binder, node: ExpressionOf<'member'>, entity: RecordType): Meaning | undefined {
  const field = entity.fields.get(node.name);
  const row = binder.locals.findLast(({ variable, isImplicit }) => isImplicit && coreOf(variable.type) === entity);
  if (!field) return bindQuery(binder, node, entity, node.name, []);
  if (node.name === 'count') {
    const problem = `${entity.name}.count may be the field or the number of rows; write ${entity.name}.lookup(id).count or ${entity.name}.count()`;
    return invalid(binder, 'unknown-field', problem, node);
  }
  if (row) return useLocal(binder, row, field);
  return meaningOf(field.type, {
    isSecret: field.flags.has('secret'),
    reference: { kind: 'subject-field', entity, field },
  });
}

function bindOwner(binder: Binder, { object, name }: ExpressionOf<'member'>): Meaning {
  if (object.kind !== 'name') return bind(binder, object);
  const local = binder.locals.findLast(({ variable }) => variable.name === object.name);
  const core = local && coreOf(local.variable.type);
  const meaning = bindName(binder, object, undefined, core?.kind === 'record' && identityOf(core)?.name === name);
  binder.meanings.set(object, meaning);
  return meaning;
}

function bindEnumMember(binder: Binder, node: ExpressionOf<'member'>): Meaning | undefined {
  const { object, name } = node;
  const declared =
    object.kind === 'name' && !isShadowed(binder, object.name) ? binder.names.type(object.name) : undefined;
  const type = declared && coreOf(declared);
  if (type?.kind !== 'enum') return undefined;
  const value = type.members.get(name);
  if (value !== undefined) return meaningOf(type, { reference: { kind: 'value', value } });
  return invalid(
    binder,
    'unknown-member',
    `'${name}' is not a member of ${type.name}${didYouMean(name, type.members.keys())}`,
    node,
  );
}

export function bindMember(binder: Binder, node: ExpressionOf<'member'>, expected: Type | undefined): Meaning {
  const { name } = node;
  const enumMember = bindEnumMember(binder, node);
  if (enumMember) return enumMember;
  const owner = bindOwner(binder, node);
  if (owner.reference?.kind === 'invalid') return owner;
  const entity = owner.reference?.kind === 'rows' ? owner.reference.entity : undefined;
  const ofEntity = entity && bindEntityMember(binder, node, entity);
  if (ofEntity) return ofEntity;
  const core = coreOf(owner.type);
  const field = fieldsOf(core).get(name);
  if (field)
    return {
      type: field.type,
      isSecret: owner.isSecret || field.flags.has('secret'),
      reference: { kind: 'field', field },
    };
  const builtIn = builtInFor(name, expected);
  const isProperty = builtIn !== undefined && signatureOf(builtIn).arity[0] === 1;
  const isAboutAnyValue = builtIn === 'is_valid' || builtIn === 'never_logged';
  const isOpen = core.kind === 'any' || core.kind === 'union' || (core.kind === 'record' && core.isOpen);
  if (isOpen && !isAboutAnyValue)
    return {
      type: ANY,
      isSecret: owner.isSecret,
      reference: { kind: 'field', otherwise: isProperty ? builtIn : undefined },
    };
  // `result.size` on a record that has no such field is a mistake, not the number of its fields.
  if (isProperty && (core.kind !== 'record' || isAboutAnyValue))
    return applyBuiltIn(binder, node, builtIn, [node.object]);
  if (core.kind === 'map') return { type: core.value, isSecret: owner.isSecret, reference: { kind: 'field' } };
  const column = fieldsOf(elementOf(core)).get(name);
  if (column)
    return {
      type: listOf(column.type),
      isSecret: owner.isSecret || column.flags.has('secret'),
      reference: { kind: 'column', field: column },
    };
  const record = entity ?? (core.kind === 'record' ? core : undefined);
  const candidates = record ? [...record.fields.keys(), ...(entity ? QUERY_NAMES : [])] : BUILT_IN_NAMES;
  const title =
    record?.name ?? (node.object.kind === 'name' || node.object.kind === 'member' ? node.object.name : 'this value');
  return invalid(binder, 'unknown-field', `${title} has no field '${name}'${didYouMean(name, candidates)}`, node);
}

export function bindCall(binder: Binder, node: ExpressionOf<'call'>, expected: Type | undefined): Meaning {
  const { name } = node;
  const isNamespace =
    node.receiver?.kind === 'name' &&
    NAMESPACES.includes(node.receiver.name) &&
    !isShadowed(binder, node.receiver.name);
  // In `String where { matches(/x/) }` the value itself is the first argument.
  const isAboutSubject = !node.receiver && name === 'matches' && node.args.length === 1 && binder.locals.length === 1;
  const subject: Expression | undefined = isAboutSubject ? { kind: 'name', name: 'this', span: node.span } : undefined;
  const receiver = isNamespace ? undefined : (node.receiver ?? subject);
  const owner = receiver && bind(binder, receiver);
  if (owner?.reference?.kind === 'invalid') return owner;
  const query = owner?.reference?.kind === 'rows' && bindQuery(binder, node, owner.reference.entity, name, node.args);
  if (query) return query;
  const args = [...(receiver ? [receiver] : []), ...node.args.map(({ value }) => value)];
  for (const [index, arg] of args.entries()) {
    const element = index > 0 ? elementOf(binder.meanings.get(args[0] as Expression)?.type ?? ANY) : undefined;
    if (arg !== receiver) bind(binder, arg, element);
  }
  if (node.args.some((arg) => arg.name !== undefined)) {
    return invalid(
      binder,
      'unknown-function',
      `'${name}' is not a query of an entity, so it cannot take 'field: value'`,
      node,
    );
  }
  const isSupplied = binder.names.functions.has(name);
  const builtIn = isSupplied ? undefined : builtInFor(name, expected);
  if (builtIn) return applyBuiltIn(binder, node, builtIn, args);
  if (!isSupplied) {
    const hint =
      didYouMean(name, [...BUILT_IN_NAMES, ...QUERY_NAMES, ...binder.names.functions]) ||
      "; supply it through 'functions'";
    binder.diagnostics.push(diagnostic('unknown-function', `'${name}' is not a built-in function${hint}`, node.span));
  }
  return {
    type: ANY,
    isSecret: args.some((arg) => binder.meanings.get(arg)?.isSecret),
    reference: { kind: 'function', name, args },
  };
}
