import { childOf, childrenOf, loadParser } from '@isl-lang/source-syntax/tree-sitter';
import type { Expr } from '../../ir/program.js';
import type { FrontEnd } from '../../language.js';
import { constantOf } from '../compiled/arithmetic.js';
import { descendantsOf, type Node, part } from '../compiled/file.js';
import { type Definition, openCompiled, type Signature } from '../compiled/front-end.js';
import { arrayType } from '../compiled/types.js';
import { arrayLength } from '../compiled/values.js';
import { Names } from './names.js';
import { parseC } from './parse.js';
import { Statements } from './statements.js';
import { hasWord, nameIn, TopLevel } from './top-level.js';

/** A pointer to const is a slice if its size is written, or if the contract speaks of its length. */
function parameterOf(
  names: Names,
  node: Node,
  contract: string,
  others: readonly string[],
): Signature['parameters'][number] {
  const declarator = childOf(node, 'declarator') ?? names.file.refuse(node, 'a parameter without a name');
  const name = nameIn(declarator);
  if (!/^(?:pointer|array)_declarator$/.test(declarator.type)) {
    const type = names.declared(node, declarator);
    return type.kind === 'array' ? names.file.refuse(node, 'a pointer') : { name, type };
  }
  const size = childOf(declarator, 'size');
  const isFixed = size && !descendantsOf(size).some(({ text }) => others.includes(text));
  if (
    !hasWord(node, 'const') ||
    part(declarator, 'declarator').type !== 'identifier' ||
    !(isFixed || contract.includes(`len(${name})`))
  )
    names.file.refuse(
      node,
      `the pointer ${name}`,
      `pass a value, or if it is a read-only array, make it const and require its length, as in len(${name}) == n`,
    );
  const element = names.baseType(node);
  return {
    name,
    type: arrayType(
      `${element.name} *`,
      element,
      isFixed ? arrayLength(constantOf(names.expressions.lower(size).expr)) : undefined,
    ),
  };
}

function definitionOf(names: Names, node: Node): Definition {
  const { file, top } = names;
  const [declarator, body] = [part(node, 'declarator'), part(node, 'body')];
  const signature = (): Signature => {
    if (!top.nodes.includes(node)) file.refuse(declarator, 'a function inside an #if or another function');
    if (declarator.type !== 'function_declarator') file.refuse(declarator, 'a pointer');
    top.checkComments();
    top.checkMacrosIn(node);
    const contract = [...file.commentsAbove(node.start), ...file.commentsFirstIn(body)]
      .map(({ text }) => text)
      .join('\n');
    const written = childrenOf(part(declarator, 'parameters')).filter(({ text }) => text !== 'void');
    const parameters = written.map((each) =>
      each.type === 'parameter_declaration'
        ? parameterOf(names, each, contract, written.map(nameIn))
        : file.refuse(each),
    );
    return { parameters, result: names.baseType(node) };
  };
  return {
    name: nameIn(declarator),
    node,
    body,
    signature,
    lower: (flow, { result }) => new Statements(flow, names, result).lower(body),
  };
}

export async function open(): Promise<FrontEnd> {
  const parse = await loadParser('c');
  return openCompiled({
    grammar: (text) => parseC(parse, text),
    read(file, unitOf) {
      const names = new Names(new TopLevel(file, parse));
      const nodes = descendantsOf(file.tree.root).filter(({ type }) => type === 'function_definition');
      const definitions = nodes.sort((a, b) => a.start - b.start).map((node) => definitionOf(names, node));
      for (const definition of definitions) names.functions.set(definition.name, () => unitOf(definition));
      const constant = (text: string): Expr | undefined => {
        const use = { type: 'identifier', text, isNamed: true, start: 0, end: 0, children: [] };
        return (names.top.isMacro(text) ? names.expressions.lower(use) : names.constant(text))?.expr;
      };
      return { definitions, constant };
    },
  });
}
