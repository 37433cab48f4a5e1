import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import type { Part } from '../../../diff/items.js';
import { treeForm } from '../../../diff/tree-form.js';
import { descendantsOf, type File, type Node, part } from '../file.js';
import { hookAt, nameOf, ownerAt, settingAt } from './parts.js';

/** Conversions, and calls that only make a value. */
const INERT =
  /^(?:errors\.New|fmt\.Errorf|time\.Duration|make|new|len|min|max|u?int\d*|float\d+|byte|rune|string|\(.*\))$/;
const CONSTRAINT = /^\/\/(?:go:build|go:debug|\s*\+build)\s/;

const ofType = (nodes: readonly Node[], type: string): Node[] => nodes.filter((node) => node.type === type);

/** Any package may ask for an exported method. Another may meet an interface, or hide one of an embedded type. */
function methodsIn(nodes: readonly Node[]): Part[] {
  const asked = new Set(ofType(nodes, 'method_elem').map(nameOf));
  const embeds = (spec: Node): boolean =>
    ofType(descendantsOf(spec), 'field_declaration').some((field) => !childOf(field, 'name'));
  const embedding = new Set(ofType(nodes, 'type_spec').filter(embeds).map(nameOf));
  return ofType(nodes, 'method_declaration').flatMap((node) => {
    const [name, receiver] = [nameOf(node), descendantsOf(part(node, 'receiver'))];
    const owner = ofType(receiver, 'type_identifier')[0]?.text ?? '';
    // A value does not have the methods of its pointer.
    const star = ofType(receiver, 'pointer_type').length > 0 ? '*' : '';
    return /^\p{Lu}/u.test(name) || asked.has(name) || embedding.has(owner) ? hookAt(node, star + name, owner) : [];
  });
}

export function hooksOfGo({ tree, comments }: File): Part[] {
  const [top, nodes] = [childrenOf(tree.root), descendantsOf(tree.root)];
  const types = ofType(nodes, 'type_spec');
  const typeNames = new Set(types.map(nameOf));
  const calls = (spec: Node): boolean =>
    ofType(descendantsOf(spec), 'call_expression')
      .map((call) => part(call, 'function').text)
      .some((callee) => !INERT.test(callee) && !typeNames.has(callee));
  const variables = ofType(ofType(top, 'var_declaration').flatMap(descendantsOf), 'var_spec');
  const starters = ofType(top, 'function_declaration').filter((node) => nameOf(node) === 'init');
  const loaded = ofType(nodes, 'import_spec').filter((spec) => nameOf(spec) === '_');
  return [
    ...starters.map((node, at) => settingAt(node, `runs ${at}`)),
    ...variables.filter(calls).map((spec) => settingAt(spec, treeForm(spec, comments))),
    ...loaded.map((spec) => settingAt(spec, part(spec, 'path').text)),
    ...comments.filter(({ text }) => CONSTRAINT.test(text)).map((comment) => settingAt(comment, comment.text)),
    ...types.map((spec) => ownerAt(spec, nameOf(spec))),
    ...methodsIn(nodes),
  ];
}
