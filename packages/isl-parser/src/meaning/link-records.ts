import { append } from '../append.js';
import type { Expression, FieldNode, LifecycleNode, TypeDeclaration, TypeNode, TypeNodeOf } from '../ast.js';
import { diagnostic, didYouMean } from '../diagnostics.js';
import { linkType } from './link-types.js';
import type { Linker, Site } from './linker.js';
import type { Field, Flag, Lifecycle, RecordType, Type } from './model.js';
import { coreOf, isMarkedSecret } from './type-tools.js';

function emptyRecord(name: string | undefined, isEntity: boolean): RecordType {
  return {
    kind: 'record',
    name,
    isEntity,
    isOpen: false,
    ancestors: [],
    fields: new Map(),
    invariants: [],
    lifecycles: [],
  };
}

/** `[unique]` on an id's type says nothing about the fields that refer to that id, so only `id` inherits it. */
function flagsOf(type: Type, node: TypeNode | undefined, followsAliases: boolean): Flag[] {
  const isWrittenHere = node?.kind === 'constrained' || node?.kind === 'optional';
  if (!isWrittenHere && !followsAliases) return [];
  if (type.kind === 'optional')
    return flagsOf(type.inner, node?.kind === 'optional' ? node.inner : node, followsAliases);
  if (type.kind !== 'refined') return [];
  return [...type.flags, ...flagsOf(type.base, node?.kind === 'constrained' ? node.base : undefined, followsAliases)];
}

function defaultOf(node: TypeNode): Expression | undefined {
  if (node.kind === 'optional') return defaultOf(node.inner);
  if (node.kind !== 'constrained') return undefined;
  return node.constraints.find(({ name }) => name === 'default')?.value ?? defaultOf(node.base);
}

function isConstant(node: Expression): boolean {
  if (node.kind === 'list') return node.items.every(isConstant);
  if (node.kind === 'unary') return isConstant(node.operand);
  if (node.kind === 'member') return isConstant(node.object);
  if (node.kind === 'name') return /^\p{Lu}/u.test(node.name);
  return node.kind === 'literal' || node.kind === 'number' || node.kind === 'duration';
}

function warnOfIdleUniqueness(linker: Linker, { name, type, flags, span }: Field): void {
  const isLeftBehind = !flags.has('unique') && flagsOf(type, undefined, true).includes('unique') && !/id$/i.test(name);
  if (!isLeftBehind) return;
  const message = `the type of '${name}' says unique, which is not checked here; write [unique] on the field`;
  linker.diagnostics.push(diagnostic('unchecked-claim', message, span));
}

function linkField(linker: Linker, node: FieldNode, site: Site): Field {
  const type = linkType(linker, node.type, site);
  const flags = new Set(flagsOf(type, node.type, node.name === 'id'));
  if (isMarkedSecret(type)) flags.add('secret');
  if (node.hasDefault) flags.add('defaulted');
  const field: Field = { name: node.name, type, text: node.text, flags, span: node.span };
  const fallback = node.default ?? defaultOf(node.type);
  if (fallback && isConstant(fallback)) {
    linker.queues.expressions.push((): void => {
      field.default = linker.bindValue(fallback, site, type);
    });
  }
  linker.fields.push(field);
  return field;
}

function linkLifecycle(linker: Linker, { fields }: RecordType, node: LifecycleNode): Lifecycle {
  const states = node.transitions.flatMap(({ from, to }) => [from, to]).filter((state) => state !== '*');
  const holders = [...fields.values()].filter(({ type }) => {
    const core = coreOf(type);
    return core.kind === 'enum' && states.every((state) => core.members.has(state));
  });
  const usual = (among: Field[]): Field | undefined =>
    among.find(({ name }) => name === 'status') ?? among.find(({ name }) => name === 'state');
  const field = node.field
    ? fields.get(node.field)
    : holders.length === 1
      ? holders[0]
      : (usual(holders) ?? usual([...fields.values()]));
  const core = field && coreOf(field.type);
  for (const { from, to, span } of core?.kind === 'enum' ? node.transitions : []) {
    const { members, name = 'the enum' } = core as Extract<Type, { kind: 'enum' }>;
    const stray = [from, to].find((state) => state !== '*' && !members.has(state));
    if (stray)
      linker.diagnostics.push(
        diagnostic('unknown-member', `'${stray}' is not a member of ${name}${didYouMean(stray, members.keys())}`, span),
      );
  }
  return { field, transitions: node.transitions.map(({ from, to }) => ({ from, to })), span: node.span };
}

function inherit(linker: Linker, record: RecordType): void {
  const pending = [...(linker.parents.get(record) ?? [])];
  for (const parent of pending) {
    const core = coreOf(parent);
    if (core.kind !== 'record') record.isOpen = true;
    else if (core !== record && !record.ancestors.includes(core)) {
      record.ancestors.push(core);
      append(pending, linker.parents.get(core) ?? []);
      for (const [name, field] of core.fields) if (!record.fields.has(name)) record.fields.set(name, field);
    }
  }
}

export function linkRecord(
  linker: Linker,
  node: TypeNodeOf<'record'>,
  site: Site,
  declaration?: TypeDeclaration,
): RecordType {
  const record = emptyRecord(declaration?.name, declaration?.kind === 'entity');
  if (record.isEntity) linker.entities.push(record);
  record.invariants = linker.addClauses(node.invariants, { kind: 'type', type: record }, site);
  linker.queues.fields.push((): void => {
    linker.parents.set(
      record,
      node.parents.map((parent) => linkType(linker, parent, site)),
    );
    for (const field of node.fields) {
      if (record.fields.has(field.name))
        linker.diagnostics.push(
          diagnostic('duplicate-name', `the field '${field.name}' is declared twice`, field.span),
        );
      const linked = linkField(linker, field, site);
      if (record.isEntity) warnOfIdleUniqueness(linker, linked);
      record.fields.set(field.name, linked);
    }
  });
  linker.queues.inheritance.push((): void => {
    inherit(linker, record);
    record.lifecycles = node.lifecycles.map((lifecycle) => linkLifecycle(linker, record, lifecycle));
  });
  return record;
}

/** `User { fields: [id, email] }` is a record of those fields, and not a whole User. */
export function pickFields(linker: Linker, whole: Type, names: Expression[]): Type {
  const source = coreOf(whole);
  if (source.kind !== 'record') return whole;
  const record = emptyRecord(undefined, false);
  linker.queues.inheritance.unshift((): void => {
    for (const node of names) {
      const field = node.kind === 'name' ? source.fields.get(node.name) : undefined;
      if (field) record.fields.set(field.name, field);
      else record.isOpen = true;
    }
  });
  return whole.kind === 'optional' ? { kind: 'optional', inner: record } : record;
}
