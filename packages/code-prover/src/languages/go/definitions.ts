import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { read } from '../../ir/build.js';
import type { Expr } from '../../ir/program.js';
import { ifSupported } from '../../ir/unsupported.js';
import type { FrontEnd } from '../../language.js';
import { descendantsOf, type Node, part } from '../compiled/file.js';
import { Flow, type Local } from '../compiled/flow.js';
import { CompiledUnit, type Definition, openCompiled, type Signature } from '../compiled/front-end.js';
import { type HostType, plainType, structType } from '../compiled/types.js';
import { zeroOf } from '../compiled/values.js';
import { Exits } from './exits.js';
import { Expressions } from './expressions.js';
import { libraryConstant } from './library.js';
import { bodyOf, Names } from './names.js';
import { ERROR } from './numbers.js';
import { Statements } from './statements.js';

interface Entry {
  name?: Node;
  type: Node;
}

/** The entries of a list of parameters or results. One result may stand alone. */
function entriesIn(node: Node, field: string): Entry[] {
  return childrenOf(node, field).flatMap((list) =>
    list.type !== 'parameter_list'
      ? [{ type: list }]
      : childrenOf(list).flatMap((entry) => {
          const type = entry.type === 'parameter_declaration' ? part(entry, 'type') : entry;
          return childOf(entry, 'name') ? childrenOf(entry, 'name').map((name) => ({ name, type })) : [{ type }];
        }),
  );
}

/** Whether `name` stands only before a dot, so that the struct is never copied or compared. */
function isOnlySelected(body: Node, name?: string): boolean {
  const nodes = descendantsOf(body);
  const selected = new Set(nodes.flatMap((node) => (node.type === 'selector_expression' ? part(node, 'operand') : [])));
  return nodes.every((node) => node.type !== 'identifier' || node.text !== name || selected.has(node));
}

/** A struct whose fields are only read may be a pointer receiver, and may have other fields that are not modelled. */
function parametersOf(expressions: Expressions, node: Node, body: Node): Signature['parameters'] {
  const [[receiver], entries] = [entriesIn(node, 'receiver'), entriesIn(node, 'parameters')];
  const all = receiver ? [receiver, ...entries] : entries;
  const typeOf = (entry: Entry): HostType | undefined => {
    if (!isOnlySelected(body, entry.name?.text)) return undefined;
    const isPointer = entry === receiver && entry.type.type === 'pointer_type';
    const named = isPointer ? (childrenOf(entry.type)[0] as Node) : entry.type;
    const whole = ifSupported(() => expressions.typeOf(named));
    if (whole) return whole.kind === 'struct' ? whole : undefined;
    // A contract could compare two of them.
    const isAlone = all.every((other) => other === entry || other.type.text.replace('*', '') !== named.text);
    return isAlone ? expressions.names.partialType(named, expressions) : undefined;
  };
  return all.map((entry, at) => ({
    name: !entry.name || entry.name.text === '_' ? `_${at}` : entry.name.text,
    type: typeOf(entry) ?? expressions.typeOf(entry.type),
  }));
}

/** With `isCaught`, its error is a last result and no rejection. */
function definitionOf(names: Names, node: Node, isCaught = false): Definition {
  const { file } = names;
  const [[receiver], outputs, body] = [entriesIn(node, 'receiver'), entriesIn(node, 'result'), childOf(node, 'body')];
  const hasError = outputs.at(-1)?.type.text === 'error' && !names.declares('error');
  const mayFail = hasError && !isCaught;
  const expressions = new Expressions(new Flow(file), names);
  const typeOf = (entry: Entry): HostType =>
    hasError && entry === outputs.at(-1) ? ERROR : expressions.typeOf(entry.type);
  const signature = (): Signature => {
    if (!body) return file.refuse(node, 'a function without a body');
    if (childOf(node, 'type_parameters')) file.refuse(node, 'a generic function');
    const parameters = parametersOf(expressions, node, body);
    const [first = plainType('void', ''), ...rest] = (mayFail ? outputs.slice(0, -1) : outputs).map(typeOf);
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
    // The caller would see a change.
    const pointer = receiver?.type.type === 'pointer_type' ? known.parameters[0]?.name : undefined;
    if (pointer) flow.bind(pointer, { ...(flow.lookup(pointer) as Local), variable: undefined });
    const named = outputs.flatMap((entry) => {
      const [{ name }, type] = [entry, typeOf(entry)];
      return name ? { name, expr: read(flow.declare(name.text, type, zeroOf(type))) } : [];
    });
    new Statements(flow, names, new Exits(flow, names, known, named)).all(bodyOf(body as Node));
  };
  const { text: name } = part(node, 'name');
  return {
    name,
    qualifiedName: receiver && `${receiver.type.text.replace('*', '')}.${name}`,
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
      const constant = (name: string): Expr | undefined => (names.constant(name) ?? libraryConstant(name))?.expr;
      const nodes = childrenOf(file.tree.root).filter(
        ({ type }) => type === 'function_declaration' || type === 'method_declaration',
      );
      const definitions = nodes.map((node) => definitionOf(names, node));
      for (const each of definitions) {
        let caught: CompiledUnit | undefined;
        names.functions.set(each.qualifiedName ?? each.name, (isCaught) => {
          if (!isCaught) return unitOf(each);
          caught ??= new CompiledUnit(file, definitionOf(names, each.node, true), undefined, constant);
          return caught;
        });
      }
      return { definitions, constant };
    },
  });
}
