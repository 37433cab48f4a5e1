import type { Argument, Expression } from '../ast.js';
import { didYouMean } from '../diagnostics.js';
import { bind } from './bind.js';
import { type Binder, invalid, meaningOf } from './binder.js';
import { plainSpelling } from './built-ins.js';
import type { Field, Meaning, Query, RecordType, Type } from './model.js';
import { BOOLEAN, coreOf, INT, identityOf, listOf } from './type-tools.js';

const QUERIES = new Map<string, Query>([
  ...(['exists', 'lookup', 'where', 'count', 'created'] as const).map((name) => [name, name] as const),
  ['get', 'lookup'],
  ['find', 'lookup'],
  ['all', 'where'],
  ['filter', 'where'],
]);

export const QUERY_NAMES = [...QUERIES.keys()];

function resultOf(query: Query, entity: RecordType): Type {
  if (query === 'lookup') return { kind: 'optional', inner: entity };
  if (query === 'where') return listOf(entity);
  return query === 'count' ? INT : BOOLEAN;
}

function fieldNamed({ fields }: RecordType, name: string): Field | undefined {
  return fields.get(name) ?? [...fields.values()].find((field) => plainSpelling(field.name) === plainSpelling(name));
}

/** Whether a value named like another field of the entity still holds the id of one of its rows, as `parent_id` does. */
function refersToOwnRow({ locals }: Binder, entity: RecordType, field: Field, value: Expression): boolean {
  const name = plainSpelling(field.name);
  if (name.startsWith('parent') || name.endsWith(`${plainSpelling(entity.name ?? '')}id`)) return true;
  const owner = value.kind === 'member' && value.object.kind === 'name' ? value.object.name : undefined;
  const isOfRow = locals.some(
    ({ variable, isImplicit }) =>
      coreOf(variable.type) === entity && (value.kind === 'name' ? isImplicit : variable.name === owner),
  );
  return isOfRow && !field.flags.has('unique');
}

/** The field that each argument is matched against, or what is wrong with the arguments. */
function keyNames(binder: Binder, entity: RecordType, suffix: string | undefined, args: Argument[]): string[] | string {
  if (suffix !== undefined) {
    const names = fieldNamed(entity, suffix) ? [suffix] : suffix.split(/_and_|And(?=\p{Lu})/u);
    return names.length === args.length ? names : `it takes ${names.length} value${names.length === 1 ? '' : 's'}`;
  }
  if (args.every(({ name }) => name !== undefined)) return args.map(({ name }) => name ?? '');
  const identity = identityOf(entity);
  const value = args[0]?.value;
  if (args.length > 1 || !identity) return "name the fields to match, as in 'field: value'";
  const named = value?.kind === 'name' || value?.kind === 'member' ? entity.fields.get(value.name) : undefined;
  return value && named && named !== identity && !refersToOwnRow(binder, entity, named, value)
    ? `write '${named.name}: ...' or '${identity.name}: ...' to say which field to match`
    : [identity.name];
}

/** `Entity.lookup(id)`, `Entity.exists_by_email(e)`, `Entity.count(field: value)` and their kin. */
export function bindQuery(
  binder: Binder,
  node: Expression,
  entity: RecordType,
  name: string,
  written: Argument[],
): Meaning | undefined {
  const [, verb = name, suffix] = /^([a-z]+)(?:_by_|By)(.+)$/.exec(name) ?? [];
  const query = QUERIES.get(verb);
  if (!query) return undefined;
  const [only] = written;
  const args = written.length === 1 && only?.value.kind === 'object' && !only.name ? only.value.fields : written;
  const names =
    query === 'lookup' && args.length === 0
      ? "it needs an id or 'field: value'"
      : keyNames(binder, entity, suffix, args);
  if (typeof names === 'string') return invalid(binder, 'type-mismatch', `${entity.name}.${name}: ${names}`, node);
  const keys: { field: Field; value: Expression }[] = [];
  for (const [index, key] of names.entries()) {
    const field = fieldNamed(entity, key);
    if (!field)
      return invalid(
        binder,
        'unknown-field',
        `${entity.name} has no field '${key}'${didYouMean(key, entity.fields.keys())}`,
        node,
      );
    const { value } = args[index] as Argument;
    bind(binder, value, field.type);
    keys.push({ field, value });
  }
  if (query === 'created' && (binder.old || binder.isPrecondition)) {
    return invalid(
      binder,
      'misplaced-name',
      "'created' compares two states, so it cannot stand in old() or in a precondition",
      node,
    );
  }
  return meaningOf(resultOf(query, entity), { reference: { kind: 'query', query, entity, keys } });
}
