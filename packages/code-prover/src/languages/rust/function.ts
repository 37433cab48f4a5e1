import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import type { Expr, Unit } from '../../ir/program.js';
import { Unsupported } from '../../ir/unsupported.js';
import { descendantsOf, type Node, part } from '../compiled/file.js';
import type { Flow } from '../compiled/flow.js';
import type { Definition, Signature } from '../compiled/front-end.js';
import type { Crate } from './crate.js';
import { Context } from './lower/context.js';
import { lowerExit } from './lower/exits.js';
import { constantAt, entityAt } from './lower/paths.js';
import { bindAll, mutableName } from './lower/patterns.js';
import { checkAttributes } from './source/attributes.js';
import type { Item } from './source/scope.js';
import { hasChild, isGeneric, typeArgumentsOf } from './source/syntax.js';
import { selfType, settingOf, typeOf } from './types/annotations.js';
import { errorTypeOf } from './types/errors.js';
import { Inference } from './types/inference.js';
import { isBoxed, type RustType, typesIn, UNIT, type Value } from './types/types.js';

/** A contract and a replay could not tell all values of these apart. */
function checkVisible(type: RustType): void {
  const hidden = typesIn(type).find((each) => each.kind === 'optional' && (each.isResult || isBoxed(each.inner)));
  if (hidden) throw new Unsupported(`the type ${hidden.name} in a parameter or inside a result`);
}

export class RustFunction implements Definition {
  readonly name: string;
  readonly qualifiedName: string;
  readonly node: Node;
  readonly body: Node;
  private readonly inference = new Inference();

  constructor(
    readonly crate: Crate,
    readonly item: Item,
    private readonly returnsErrors = false,
  ) {
    const { name, node, scope, owner } = item;
    const type = owner && (owner.name || part(owner.node, 'type').text.replace(/<.*/s, ''));
    [this.name, this.node, this.body] = [name, node, part(node, 'body')];
    this.qualifiedName = [...(scope.path ?? []), ...(type ? [type] : []), name].join('::');
  }

  private get parameters(): Node[] {
    return childrenOf(part(this.node, 'parameters'));
  }

  private get declaredResult(): RustType {
    const node = childOf(this.node, 'return_type');
    return node ? typeOf(settingOf(this.crate, this.item), node) : UNIT;
  }

  private parameter(node: Node, at: number): Signature['parameters'][number] {
    const setting = settingOf(this.crate, this.item);
    if (node.type === 'self_parameter') {
      const borrows = Number(hasChild(node, '&'));
      if (borrows && hasChild(node, 'mutable_specifier'))
        this.crate.file.refuse(node, 'a &mut self method', 'move the calculation to a method that takes &self');
      const type: RustType = selfType(setting);
      return { name: 'self', type: { ...type, borrows: borrows + (type.borrows ?? 0) } as RustType };
    }
    const { type, text } = part(node, 'pattern');
    const name = type === 'identifier' || type === 'self' ? text : `#${at + 1}`;
    return { name, type: typeOf(setting, part(node, 'type')) };
  }

  signature(): Signature {
    const { node, item } = this;
    checkAttributes([...item.attributes, ...descendantsOf(node).filter(({ type }) => type.endsWith('attribute_item'))]);
    this.crate.checkSpellings();
    const modifiers = node.children.find(({ type }) => type === 'function_modifiers')?.text ?? '';
    const [modifier] = /\b(?:unsafe|async)\b/.exec(modifiers) ?? [];
    if (modifier) throw new Unsupported(`an ${modifier} function`);
    if (isGeneric(node) || (item.owner && isGeneric(item.owner.node))) throw new Unsupported('a generic function');
    if (item.owner?.node.type === 'trait_item') throw new Unsupported('the default method of a trait');
    const parameters = this.parameters.map((each, at) => this.parameter(each, at));
    const declared = this.declaredResult;
    const result = declared.kind === 'optional' && declared.isResult ? declared.inner : declared;
    for (const type of [result, ...parameters.map((each) => each.type)]) checkVisible(type);
    if (this.returnsErrors) return { parameters, result: declared };
    const errorType = typeArgumentsOf(childOf(node, 'return_type') ?? node)[1]?.text.replace(/\s|\w+::/g, '');
    return { parameters, result, mayFail: result !== declared, errorType };
  }

  readonly resolve = (name: string): Expr | Unit | undefined => {
    const [setting, segments] = [settingOf(this.crate, this.item), name.split('.')];
    const found = entityAt(setting, segments);
    const isFunction = found?.kind === 'item' && found.item.node.type === 'function_item';
    return isFunction ? this.crate.unit(found.item) : constantAt(setting, segments)?.expr;
  };

  lower(flow: Flow, { parameters, mayFail = false }: Signature): void {
    const exit = { type: this.declaredResult, rejectsErrors: mayFail, error: errorTypeOf(this.crate, this.item) };
    const context = new Context(settingOf(this.crate, this.item), flow, this.inference, exit);
    this.inference.pass(() => {
      for (const [at, node] of this.parameters.entries()) {
        const local = flow.lookup(parameters[at]?.name as string);
        const pattern = childOf(node, 'pattern');
        if (local?.variable && hasChild(node, 'mutable_specifier')) context.mutable.add(local.variable);
        if (pattern?.type === 'captured_pattern' && hasChild(node, 'mutable_specifier')) mutableName(context, pattern);
        if (pattern && parameters[at]?.name.startsWith('#')) bindAll(context, pattern, local as Value);
      }
      lowerExit(context, this.body);
    });
  }
}
