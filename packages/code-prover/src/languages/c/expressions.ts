import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { compare, conditional, literal, not, operation, share } from '../../ir/build.js';
import type { Operator } from '../../ir/operators.js';
import type { Expr, Site } from '../../ir/program.js';
import { at } from '../../ir/unsupported.js';
import { checkOf, complement } from '../compiled/arithmetic.js';
import { descendantsOf, type Node, part } from '../compiled/file.js';
import type { Flow, Place } from '../compiled/flow.js';
import type { HostType, Typed } from '../compiled/types.js';
import { fieldOf, itemOf } from '../compiled/values.js';
import { lowerList } from './initializers.js';
import type { Names } from './names.js';
import {
  BOOL,
  characterOf,
  combine,
  commonType,
  convert,
  DOUBLE,
  INT,
  negate,
  numberOf,
  promoted,
  SIZE,
  sized,
  truthOf,
} from './numbers.js';

const ON_DOUBLES = new Map<string, Operator>([
  ['fabs', 'float.abs'],
  ['floor', 'float.floor'],
  ['ceil', 'float.ceil'],
  ['trunc', 'float.trunc'],
  ['sqrt', 'float.sqrt'],
]);
const ABSOLUTE = new Map([
  ['abs', INT],
  ['labs', sized(64, true)],
  ['llabs', sized(64, true)],
]);
/** These macros only add a suffix, and convert nothing. */
const SUFFIXES = new Map(Object.entries({ INT32_C: '', UINT32_C: 'u', INT64_C: 'l', UINT64_C: 'ul' }));
const CHANGES = ['assignment_expression', 'update_expression'];
const MAX_MACRO_DEPTH = 20;

export const inner = (node: Node): Node =>
  node.type === 'parenthesized_expression' ? inner(childrenOf(node)[0] as Node) : node;
const targetOf = (change: Node): Node => inner(childOf(change, 'left') ?? part(change, 'argument'));

function sizeOf(type: HostType): number | undefined {
  if (type.kind === 'array') return (type.length ?? Number.NaN) * (sizeOf(type.element) ?? Number.NaN) || undefined;
  return type.kind === 'int' ? type.bits / 8 : type.kind === 'float' ? 8 : undefined;
}

export class Expressions {
  private macroDepth = 0;

  constructor(
    private readonly flow: Flow,
    private readonly names: Names,
  ) {}

  /** C does not order the parts of an expression, so a variable that one part changes may stand in no other. */
  ordered(node: Node): Node {
    const all = descendantsOf(inner(node));
    for (const change of all.slice(1).filter(({ type }) => CHANGES.includes(type))) {
      const { text, type } = targetOf(change);
      const uses = all.filter((each) => each.type === type && this.names.top.wordsBehind(each.text).has(text));
      if (type !== 'identifier' || uses.length > 1)
        this.flow.file.refuse(
          change,
          `a change to ${text} inside a larger expression that uses it`,
          'make it a statement of its own',
        );
    }
    return node;
  }

  whole(node: Node): Typed {
    return this.lower(this.ordered(node));
  }

  lower(node: Node): Typed {
    const site = this.flow.file.siteOf(node);
    return at(site, () => this.dispatch(node, site));
  }

  /** An initializer. An array without a length takes it from there. */
  initial(node: Node, type: HostType): Typed {
    const { file } = this.flow;
    return node.type === 'initializer_list'
      ? lowerList(file, node, type, (item, own) => this.initial(item, own).expr)
      : { type, expr: convert(this.lower(node), type, file.siteOf(node)) };
  }

  private dispatch(node: Node, site: Site): Typed {
    const { flow } = this;
    const of = (field: string): Typed => this.lower(part(node, field));
    switch (node.type) {
      case 'number_literal':
        return numberOf(node.text, site);
      case 'char_literal':
        return characterOf(node.text) ?? flow.file.refuse(node);
      case 'true':
      case 'false':
        return /^[a-z]/.test(node.text)
          ? { type: BOOL, expr: literal(node.type === 'true') }
          : flow.file.refuse(node, `the macro ${node.text}`);
      case 'identifier':
        return this.name(node);
      case 'parenthesized_expression':
        return this.lower(inner(node));
      case 'unary_expression':
        return this.unary(part(node, 'operator').text, of('argument'), site);
      case 'binary_expression': {
        const operator = part(node, 'operator').text;
        const cast = this.signedCast(node, operator, site);
        if (cast) return cast;
        if (operator !== '&&' && operator !== '||') return combine(operator, of('left'), of('right'), site);
        return {
          type: BOOL,
          expr: flow.junction(operator === '&&' ? 'and' : 'or', truthOf(of('left')), () => truthOf(of('right'))),
        };
      }
      case 'conditional_expression': {
        const [a, b] = ['consequence', 'alternative'].map((field) => flow.capture(() => of(field))) as [
          Captured,
          Captured,
        ];
        if (a.statements.length + b.statements.length > 0) flow.file.refuse(node, 'an assignment inside ?:');
        const type = a.result.type.kind === 'struct' ? a.result.type : commonType(a.result.type, b.result.type);
        return {
          type,
          expr: conditional(truthOf(of('condition')), convert(a.result, type, site), convert(b.result, type, site)),
        };
      }
      case 'cast_expression':
      case 'compound_literal_expression':
        return this.initial(part(node, 'value'), this.described(part(node, 'type')));
      case 'sizeof_expression':
        return this.size(node);
      case 'subscript_expression':
        return itemOf(of('argument'), this.index(node), checkOf(site, 'undefined'));
      case 'field_expression':
        return part(node, 'operator').text === '.'
          ? fieldOf(of('argument'), part(node, 'field').text)
          : flow.file.refuse(node, 'a pointer');
      case 'call_expression':
        return this.call(node, site);
      case 'assignment_expression':
      case 'update_expression':
        return this.change(node, site);
      default:
        return flow.file.refuse(node, node.type === 'pointer_expression' ? 'a pointer' : undefined);
    }
  }

  /** The grammar may take `(name) - 1 * 2` for a cast, although the name is a variable. */
  private described(descriptor: Node): HostType {
    const { text } = part(descriptor, 'type');
    if (this.flow.lookup(text))
      this.flow.file.refuse(
        descriptor,
        `the variable ${text}, which reads as a type here`,
        'rename it, or remove the brackets',
      );
    return this.names.declared(descriptor, childOf(descriptor, 'declarator'));
  }

  /** The grammar reads `(name)-1` as a subtraction. */
  private signedCast(node: Node, operator: string, site: Site): Typed | undefined {
    const [left, right] = [part(node, 'left'), part(node, 'right')];
    const isCast =
      operator === '-' &&
      left.type === 'parenthesized_expression' &&
      right.type === 'number_literal' &&
      this.names.isTypedef(inner(left).text) &&
      !this.flow.lookup(inner(left).text);
    const type = isCast && this.names.namedType(inner(left).text);
    return type ? { type, expr: convert(negate(this.lower(right), site), type, site) } : undefined;
  }

  private index(node: Node): Expr {
    const index = this.lower(part(node, 'index'));
    return convert(index, promoted(index.type), this.flow.file.siteOf(node));
  }

  private name(node: Node): Typed {
    const { flow, names } = this;
    if (!names.top.isMacro(node.text))
      return (
        flow.lookup(node.text) ??
        names.constant(node.text) ??
        flow.file.refuse(node, `${node.text}, which this file does not define`)
      );
    return this.macro(node);
  }

  private macro(name: Node, args?: readonly Node[]): Typed {
    const body = this.names.top.bodyOf(name, args);
    if (++this.macroDepth > MAX_MACRO_DEPTH || descendantsOf(body).some(({ type }) => CHANGES.includes(type)))
      this.flow.file.refuse(name, `the macro ${name.text}, which changes a variable or uses itself`);
    const value = this.lower(body);
    this.macroDepth--;
    return value;
  }

  /** A parameter that is written as an array is a pointer, and a comparison is an int, so neither is measured. */
  private size(node: Node): Typed {
    const [descriptor, { flow, names }] = [childOf(node, 'type'), this];
    const measure = (operand: Node): HostType | undefined => {
      if (!flow.lookup(operand.text) && names.isTypedef(operand.text)) return names.namedType(operand.text);
      if (!['identifier', 'subscript_expression', 'field_expression'].includes(operand.type)) return undefined;
      const { type } = flow.capture(() => this.lower(operand)).result;
      return type.name.endsWith('*') ? undefined : type;
    };
    const type = descriptor ? this.described(descriptor) : measure(inner(part(node, 'value')));
    return { type: SIZE, expr: literal(BigInt((type && sizeOf(type)) || flow.file.refuse(node))) };
  }

  private unary(operator: string, value: Typed, site: Site): Typed {
    if (operator === '!') return { type: BOOL, expr: not(truthOf(value)) };
    if (operator === '-') return negate(value, site);
    const type = promoted(value.type);
    const expr = convert(value, type, site);
    return { type, expr: operator === '~' && type.kind === 'int' ? complement(expr, type) : expr };
  }

  private place(written: Node): Place {
    const [node, { flow }] = [inner(written), this];
    if (node.type === 'identifier' && !this.names.top.isMacro(node.text)) return flow.variablePlace(node.text);
    if (node.type === 'field_expression' && part(node, 'operator').text === '.')
      return flow.fieldPlace(this.place(part(node, 'argument')), part(node, 'field').text);
    const owner = node.type === 'subscript_expression' ? this.place(part(node, 'argument')) : undefined;
    if (!owner || owner.type.name.endsWith('*')) return flow.file.refuse(node, 'a change through a pointer');
    return flow.itemPlace(owner, this.index(node), checkOf(flow.file.siteOf(node), 'undefined'));
  }

  private change(node: Node, site: Site): Typed {
    const [place, operator] = [this.place(targetOf(node)), part(node, 'operator')];
    const { type } = place;
    // Only a parameter can be the target, and it would share the array.
    if (type.kind === 'array') this.flow.file.refuse(node, 'an assignment to a pointer');
    const isUpdate = node.type === 'update_expression';
    const before = isUpdate && operator.start > node.start ? this.flow.keep(place.get(), 'before') : undefined;
    const operand = isUpdate ? { type: INT, expr: literal(1n) } : this.lower(part(node, 'right'));
    const value =
      operator.text === '=' ? operand : combine(operator.text.slice(0, -1), { type, expr: place.get() }, operand, site);
    place.set(convert(value, type, site));
    return { type, expr: before ?? place.get() };
  }

  private call(node: Node, site: Site): Typed {
    const { flow, names } = this;
    const { text: name, type } = inner(part(node, 'function'));
    const written = childrenOf(part(node, 'arguments'));
    const [operand, ...others] = written;
    if (names.top.isMacro(part(node, 'function').text)) return this.macro(part(node, 'function'), written);
    // The grammar cannot tell `(name)(x)` from a call.
    const isCast =
      part(node, 'function').type === 'parenthesized_expression' && type === 'identifier' && !names.functions.has(name);
    if (isCast && operand && others.length === 0 && !flow.lookup(name) && !names.top.isMacro(name))
      return this.initial(operand, names.namedType(name));
    if (type !== 'identifier' || flow.lookup(name) || names.top.isMacro(name))
      flow.file.refuse(node, names.top.isMacro(name) ? `the macro ${name}` : 'a call through a pointer');
    const suffix = SUFFIXES.get(name);
    if (suffix !== undefined && operand?.type === 'number_literal') return numberOf(operand.text + suffix, site);
    const [unit, operator, absolute] = [names.functions.get(name)?.(), ON_DOUBLES.get(name), ABSOLUTE.get(name)];
    const types =
      unit?.signature.parameters.map((each) => each.type) ??
      (operator
        ? [DOUBLE]
        : absolute
          ? [absolute]
          : flow.file.refuse(node, `a call of ${name}, which this file does not define`));
    const args = written.map((arg, place) =>
      convert(this.lower(arg), types[place] ?? flow.file.refuse(arg, 'one argument too many'), site),
    );
    if (unit) return unit.callWith(args, site);
    if (operator || !absolute) return { type: DOUBLE, expr: operation(operator as Operator, args) };
    const size = (expr: Expr): Expr =>
      conditional(compare('<', expr, literal(0n)), negate({ type: absolute, expr }, site).expr, expr);
    return { type: absolute, expr: share(args[0] ?? flow.file.refuse(node), size) };
  }
}

interface Captured {
  statements: unknown[];
  result: Typed;
}
