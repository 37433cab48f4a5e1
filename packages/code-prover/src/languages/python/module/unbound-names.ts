import { type Binding, bindingsIn } from '../syntax/bindings.js';
import { childOf, childrenOf, type Node, part } from '../syntax/nodes.js';

const BUILT_INS = new Set(
  `BaseException BaseExceptionGroup Ellipsis Exception ExceptionGroup GeneratorExit KeyboardInterrupt
  NotImplemented StopAsyncIteration StopIteration SystemExit abs aiter all anext any ascii bin bool breakpoint
  bytearray bytes callable chr classmethod compile complex copyright credits delattr dict dir divmod enumerate
  eval exec exit filter float format frozenset getattr globals hasattr hash help hex id input int isinstance
  issubclass iter len license list locals map max memoryview min next object oct open ord pow print property quit
  range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip Warning
  frozendict`.split(/\s+/),
);

export const isPredefined = (name: string): boolean =>
  BUILT_INS.has(name) || /^__\w+__$|\w(?:Error|Warning)$/.test(name);

/** What is in these may not be evaluated, or has names of its own. */
const UNCERTAIN = /^(?:lambda|conditional_expression|boolean_operator|generator_expression|string|\w+_comprehension)$/;

type Scope = ReadonlyMap<string, readonly Binding[]>;

function namesRead(node: Node | undefined): Node[] {
  if (!node || UNCERTAIN.test(node.type)) return [];
  if (node.type === 'identifier') return [node];
  const isMember = (child: Node, at: number): boolean =>
    child.field === 'attribute' || child.field === 'name' || (node.type === 'member_type' && at > 0);
  return node.children.flatMap((child, at) => (isMember(child, at) ? [] : namesRead(child)));
}

/** The expressions that running a statement surely evaluates. */
function evaluatedBy(node: Node, hasEagerTypes: boolean): (Node | undefined)[] {
  const types = (...all: (Node | undefined)[]): (Node | undefined)[] => (hasEagerTypes ? all : []);
  if (childOf(node, 'type_parameters')) return [];
  switch (node.type) {
    case 'decorated_definition':
    case 'expression_statement':
      return childrenOf(node).flatMap((child) => evaluatedBy(child, hasEagerTypes));
    case 'assignment':
      return [
        ...evaluatedBy(childOf(node, 'right') ?? part(node, 'type'), hasEagerTypes),
        ...types(childOf(node, 'type')),
      ];
    case 'function_definition':
      return [
        ...childrenOf(part(node, 'parameters')).flatMap((each) => [
          childOf(each, 'value'),
          ...types(childOf(each, 'type')),
        ]),
        ...types(childOf(node, 'return_type')),
      ];
    case 'class_definition':
      return [childOf(node, 'superclasses')];
    default:
      return node.type.endsWith('_statement') || node.type === 'type' ? [] : [node];
  }
}

function unboundIn(body: Node, scopes: readonly Scope[], hasEagerTypes: boolean): Node[] {
  const isBound = ({ text, start }: Node): boolean =>
    isPredefined(text) ||
    scopes.some((scope) =>
      scope.get(text)?.some(({ by, name }) => (by.type === 'named_expression' ? name : by).end <= start),
    );
  return childrenOf(body).flatMap((statement) => {
    const own = evaluatedBy(statement, hasEagerTypes)
      .flatMap(namesRead)
      .filter((name) => !isBound(name));
    const definition = childOf(statement, 'definition') ?? statement;
    if (definition.type !== 'class_definition' || childOf(definition, 'type_parameters')) return own;
    const inner = part(definition, 'body');
    return [...own, ...unboundIn(inner, [...scopes.slice(0, 1), bindingsIn(inner)], hasEagerTypes)];
  });
}

/** The names that importing the file reads before anything has defined them. */
export function unboundOnImport(root: Node, bindings: Scope): Node[] {
  const isLazy = root.children.some(
    ({ type, text }) => type === 'future_import_statement' && text.includes('annotations'),
  );
  return unboundIn(root, [bindings], !isLazy);
}
