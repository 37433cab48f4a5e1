import { literal } from '../../../ir/build.js';
import type { Expr, Unit } from '../../../ir/program.js';
import { Unsupported } from '../../../ir/unsupported.js';
import { libraryConstant, typeLimit } from '../lower/limits.js';
import { isEnum } from '../values/types.js';
import type { Container, Entity } from './container.js';
import type { ZigModule } from './module.js';
import { entityNamed, memberOf } from './names.js';

function entityAt(module: ZigModule, container: Container, path: string): Entity | undefined {
  const [first = '', ...rest] = path.split('.');
  const scope = module.scopeIn(container);
  const isDeclared = container.declaring(first) || /^(?:[iu](?:\d+|size)|f64|c_\w+)$/.test(first);
  // A contract may use `std` although the code does not.
  const library = first === 'std' ? 'std' : first === 'math' ? 'std.math' : undefined;
  const root = isDeclared ? entityNamed(scope, first) : library && ({ kind: 'library', path: library } as const);
  return rest.reduce<Entity | undefined>((owner, name) => owner && memberOf(scope, owner, name), root);
}

/** `.name` has no result type in a contract, so all of the file's enums must agree on it. */
function enumMember(module: ZigModule, name: string): Expr | undefined {
  const enums = [...module.containers.values()].filter(
    ({ node, fields }) => node.type === 'enum' && fields.some(({ children }) => children[0]?.text === name),
  );
  const values = new Set(
    enums.map((each) => module.typeOf(each)).map((type) => (isEnum(type) ? type.members.get(name) : undefined)),
  );
  if (values.size > 1)
    throw new Unsupported(
      `.${name}, which several enums have`,
      undefined,
      `write ${enums[0]?.typeName}.${name} or the like`,
    );
  const [value] = values;
  return value === undefined ? undefined : literal(value);
}

/** A constant, a function, a member of an enum, or a limit such as `std.math.maxInt(i32)`, as a function of `container` sees it. */
export function contractName(module: ZigModule, container: Container, name: string): Expr | Unit | undefined {
  if (name.startsWith('_.')) return enumMember(module, name.slice(2));
  const [, path = name, argument] = /^(.*)\((.*)\)$/.exec(name) ?? [];
  const entity = entityAt(module, container, path);
  if (argument) {
    const limit = entity?.kind === 'library' ? entity.path : !entity && `std.math.${path}`;
    const given = limit ? entityAt(module, container, argument) : undefined;
    return limit && given?.kind === 'type' ? typeLimit(limit, given.type)?.expr : undefined;
  }
  if (entity?.kind === 'function') return module.unitOf(entity.definition);
  return (
    entity?.kind === 'library' ? libraryConstant(entity.path) : entity?.kind === 'value' ? entity.value : undefined
  )?.expr;
}
