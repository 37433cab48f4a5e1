import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { read } from '../../ir/build.js';
import type { FrontEnd } from '../../language.js';
import { type Node, part } from '../compiled/file.js';
import { Flow, NO_VALUE } from '../compiled/flow.js';
import { type Definition, openCompiled, type Signature } from '../compiled/front-end.js';
import { plainType, structType } from '../compiled/types.js';
import { zeroOf } from '../compiled/values.js';
import { Expressions } from './expressions.js';
import { Names } from './names.js';
import { limitOf } from './numbers.js';
import { bodyOf, Statements } from './statements.js';

/** The entries of a list of parameters or results. One result may stand alone. */
function entriesIn(node: Node, field: string): { name?: string; type: Node }[] {
  return childrenOf(node, field).flatMap((list) =>
    list.type !== 'parameter_list'
      ? [{ type: list }]
      : childrenOf(list).flatMap((entry) => {
          const type = entry.type === 'parameter_declaration' ? part(entry, 'type') : entry;
          return childOf(entry, 'name')
            ? childrenOf(entry, 'name').map(({ text }) => ({ name: text, type }))
            : [{ type }];
        }),
  );
}

function definitionOf(names: Names, node: Node): Definition {
  const { file } = names;
  const [receivers, outputs, body] = [entriesIn(node, 'receiver'), entriesIn(node, 'result'), childOf(node, 'body')];
  const mayFail = outputs.at(-1)?.type.text === 'error' && !names.declares('error');
  const results = mayFail ? outputs.slice(0, -1) : outputs;
  const expressions = new Expressions(new Flow(file), names);
  const signature = (): Signature => {
    if (childOf(node, 'type_parameters') || !body)
      file.refuse(node, body ? 'a generic function' : 'a function without a body');
    const parameters = [...receivers, ...entriesIn(node, 'parameters')].map(({ name = '_', type }, at) => ({
      name: name === '_' ? `_${at}` : name,
      type: expressions.typeOf(type),
    }));
    const [first = plainType('void', ''), ...rest] = results.map(({ type }) => expressions.typeOf(type));
    return {
      parameters,
      mayFail,
      result:
        rest.length > 0
          ? structType('results', new Map([first, ...rest].map((type, at) => [String(at), type])), true)
          : first,
    };
  };
  const lower = (flow: Flow, known: Signature): void => {
    const named = results.flatMap(({ name, type }) =>
      name ? read(flow.declare(name, expressions.typeOf(type), zeroOf(expressions.typeOf(type)))) : [],
    );
    // A named error is not modelled, but still hides the package's.
    const error = mayFail && outputs.at(-1)?.name;
    if (error && names.declares(error)) flow.bind(error, { type: plainType('void', 'error'), expr: NO_VALUE });
    new Statements(flow, names, known, named).all(bodyOf(body as Node));
  };
  const { text: name } = part(node, 'name');
  return {
    name,
    qualifiedName: receivers[0] && `${receivers[0].type.text.replace('*', '')}.${name}`,
    node,
    body,
    signature,
    lower,
  };
}

export function open(): Promise<FrontEnd> {
  return openCompiled({
    grammar: 'go',
    read(file, unitOf) {
      const names = new Names(file);
      const nodes = childrenOf(file.tree.root).filter(
        ({ type }) => type === 'function_declaration' || type === 'method_declaration',
      );
      const definitions = nodes.map((node) => definitionOf(names, node));
      for (const each of definitions) names.functions.set(each.qualifiedName ?? each.name, () => unitOf(each));
      return { definitions, constant: (name) => (names.constant(name) ?? limitOf(name))?.expr };
    },
  });
}
