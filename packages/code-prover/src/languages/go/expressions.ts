import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { and, array, literal, not, operation, or, share } from '../../ir/build.js';
import type { Expr, Site } from '../../ir/program.js';
import { at } from '../../ir/unsupported.js';
import { checkOf } from '../compiled/arithmetic.js';
import { codeOf } from '../compiled/characters.js';
import { descendantsOf, type Node, part } from '../compiled/file.js';
import type { Flow } from '../compiled/flow.js';
import type { CompiledUnit } from '../compiled/front-end.js';
import { arrayType, type HostType, type Typed } from '../compiled/types.js';
import { arrayLength, fieldOf, itemOf, structOf, zeroOf } from '../compiled/values.js';
import { isNewError, newError } from './errors.js';
import { DURATION, extremeOf, libraryConstant, ON_FLOATS } from './library.js';
import type { Names } from './names.js';
import {
  allOnes,
  BOOL,
  combine,
  constant,
  convert,
  ERROR,
  FLOAT,
  folded,
  INT,
  typed,
  UNTYPED_FLOAT,
  type Value,
} from './numbers.js';

export class Expressions {
  constructor(
    readonly flow: Flow,
    readonly names: Names,
    private readonly iota?: Value,
  ) {}

  lower(node: Node): Value {
    const site = this.flow.file.siteOf(node);
    return at(site, () => this.dispatch(node, site));
  }

  /** Without `type`, a constant gets its default type. */
  as(node: Node, type?: HostType): Typed {
    if (node.type === 'nil' && (type === ERROR || type?.kind === 'array')) return { type, expr: zeroOf(type) };
    const value = at(this.flow.file.siteOf(node), () => typed(this.lower(node), type));
    return type === ERROR && value.type !== ERROR ? this.flow.file.refuse(node, 'an error of another type') : value;
  }

  /** Evaluates all of them before any is assigned. One call may give several. */
  values(nodes: readonly Node[], types: readonly (HostType | undefined)[]): Typed[] {
    const keep = ({ type, expr }: Typed): Typed => ({ type, expr: types.length > 1 ? this.flow.keep(expr) : expr });
    if (nodes.length === types.length) return nodes.map((node, place) => keep(this.as(node, types[place])));
    const tuple = keep(this.as(nodes[0] as Node));
    const values = types.map((_, place) => fieldOf(tuple, String(place)));
    return values.some(({ type }, place) => types[place] === ERROR && type !== ERROR)
      ? this.flow.file.refuse(nodes[0] as Node, 'an error of another type')
      : values;
  }

  /** For one side of `==` or `!=`, since the model does not tell errors apart. */
  comparable(node: Node, value: Value): Value {
    return value.type === ERROR ? this.flow.file.refuse(node, 'a comparison of two errors', 'compare with nil') : value;
  }

  /** Only a variable may hold an error. */
  variableType(node: Node): HostType {
    return node.text === 'error' && !this.names.declares('error') ? ERROR : this.typeOf(node);
  }

  typeOf(node: Node): HostType {
    return this.names.typeOf(node, this);
  }

  /** The name of something predeclared or imported, such as `len` or `math.Abs`, unless the program has taken it. */
  outerName(node: Node): string | undefined {
    if (node.type !== 'selector_expression')
      return this.flow.lookup(node.text) || this.names.declares(node.text) ? undefined : node.text;
    const { text } = part(node, 'operand');
    const path = this.flow.lookup(text) ? undefined : this.names.imports.get(text);
    return path && `${path}.${part(node, 'field').text}`;
  }

  private dispatch(node: Node, site: Site): Value {
    const { flow, names } = this;
    const of = (field: string): Value => this.lower(part(node, field));
    if (isNewError(this, node)) return newError(this, node);
    switch (node.type) {
      case 'int_literal':
        return constant(BigInt(node.text.replaceAll('_', '').replace(/^0(?=\d)/, '0o')));
      case 'float_literal':
        return /x/i.test(node.text)
          ? flow.file.refuse(node)
          : { type: UNTYPED_FLOAT, expr: literal(Number(node.text.replaceAll('_', ''))) };
      case 'rune_literal':
        return { ...constant(codeOf(node.text.slice(1, -1)) ?? flow.file.refuse(node)), isRune: true };
      case 'true':
      case 'false':
      case 'iota':
      case 'identifier': {
        const predeclared =
          node.type === 'iota'
            ? this.iota
            : node.type === 'identifier'
              ? undefined
              : { type: BOOL, expr: literal(node.type === 'true') };
        return (
          flow.lookup(node.text) ??
          names.constant(node.text) ??
          predeclared ??
          flow.file.refuse(node, `${node.text}, which this file does not define`)
        );
      }
      case 'parenthesized_expression':
        return this.lower(childrenOf(node)[0] as Node);
      case 'unary_expression':
        return this.unary(node, site);
      case 'binary_expression':
        return this.binary(node, site);
      case 'selector_expression': {
        const name = this.outerName(node);
        return name
          ? (libraryConstant(name) ?? flow.file.refuse(node, name))
          : fieldOf(of('operand'), part(node, 'field').text);
      }
      case 'index_expression':
        return itemOf(of('operand'), this.as(part(node, 'index')).expr, checkOf(site));
      case 'slice_expression':
        return this.slice(node, site);
      case 'composite_literal': {
        const [written, body] = [part(node, 'type'), part(node, 'body')];
        if (written.type !== 'implicit_length_array_type') return this.composite(body, this.typeOf(written));
        const [element, length] = [this.typeOf(part(written, 'element')), arrayLength(BigInt(childrenOf(body).length))];
        return this.composite(body, arrayType(`[${length}]${element.name}`, element, length));
      }
      case 'call_expression':
        return this.call(node, site);
      default:
        return flow.file.refuse(node);
    }
  }

  private binary(node: Node, site: Site): Value {
    const [{ text: operator }, sides] = [part(node, 'operator'), [part(node, 'left'), part(node, 'right')]];
    const [left, right] = sides.filter(({ type }) => type !== 'nil').map((side) => this.lower(side));
    if (!left || !right) {
      if (left?.type !== ERROR) this.flow.file.refuse(node, 'this comparison with nil', 'for a slice, test its len');
      return { type: BOOL, expr: operator === '!=' ? left.expr : not(left.expr) };
    }
    if (operator === '&&' || operator === '||')
      return { type: BOOL, expr: (operator === '&&' ? and : or)(left.expr, right.expr) };
    return combine(operator, this.comparable(node, left), this.comparable(node, right), site);
  }

  private unary(node: Node, site: Site): Value {
    const operator = part(node, 'operator').text;
    if (!'+-^!'.includes(operator)) this.flow.file.refuse(node, operator === '<-' ? 'a channel' : 'a pointer');
    const value = this.lower(part(node, 'operand'));
    if (operator === '!') return { type: BOOL, expr: not(value.expr) };
    if (operator === '^') return combine('^', allOnes(value), value, site);
    if (operator === '+') return value;
    if (value.type.kind !== 'float') return combine('-', constant(0n), value, site);
    return folded({ type: value.type, expr: operation('float.neg', [value.expr]) }, [value]);
  }

  /** Past its length a slice may still have capacity, which is not modelled. */
  private slice(node: Node, site: Site): Typed {
    const { type, expr } = this.lower(part(node, 'operand'));
    if (type.kind !== 'array' || type.length !== undefined || childOf(node, 'capacity'))
      this.flow.file.refuse(node, 'a slice of an array, which would share it');
    const [start, end] = ['start', 'end']
      .map((field) => childOf(node, field))
      .map((bound) => bound && this.as(bound).expr);
    const cut = (whole: Expr): Expr =>
      operation('array.slice', [whole, start ?? literal(0n), end ?? operation('array.length', [whole])], {
        check: checkOf(site, 'undefined'),
      });
    return { type, expr: share(expr, cut) };
  }

  private composite(body: Node, type: HostType): Typed {
    const element = (node: Node, wanted: HostType): Expr => {
      const [value = node] = node.type === 'literal_element' ? childrenOf(node) : [];
      return (value.type === 'literal_value' ? this.composite(value, wanted) : this.as(value, wanted)).expr;
    };
    const items = childrenOf(body);
    if (type.kind === 'array') {
      const values = Array.from({ length: type.length ?? items.length }, (_, place) =>
        items[place] ? element(items[place], type.element) : zeroOf(type.element),
      );
      return { type, expr: array(type.element.ir, values) };
    }
    if (type.kind !== 'struct') return this.flow.file.refuse(body);
    const given = items.map((item, place): [string, Expr] => {
      const key = childOf(item, 'key')?.text ?? [...type.fields.keys()][place] ?? '';
      return [key, element(childOf(item, 'value') ?? item, type.fields.get(key) ?? this.flow.file.refuse(item))];
    });
    return { type, expr: structOf(type, new Map(given)) };
  }

  /** That of an array is a constant, and the array is not evaluated, unless that calls a function. */
  private length(node: Node): Typed {
    const { type, expr } = this.lower(node);
    if (type.kind !== 'array' || type.length === undefined)
      return { type: INT, expr: operation('array.length', [expr]) };
    if (descendantsOf(node).some((each) => each.type === 'call_expression'))
      this.flow.file.refuse(node, 'a call inside the len of an array', 'assign the array to a variable first');
    return { type: INT, expr: literal(BigInt(type.length)) };
  }

  /** For a method, `receiver` holds the first argument. */
  calleeOf(call: Node): { unit(isCaught?: boolean): CompiledUnit; receiver: Value[] } {
    const [callee, { flow, names }] = [part(call, 'function'), this];
    const isMethod = callee.type === 'selector_expression' && !this.outerName(callee);
    const receiver = isMethod ? [this.lower(part(callee, 'operand'))] : [];
    const own = flow.lookup(callee.text) ? '' : callee.text;
    const unit = names.functions.get(receiver[0] ? `${receiver[0].type.name}.${part(callee, 'field').text}` : own);
    return unit
      ? { unit, receiver }
      : flow.file.refuse(call, `a call of ${callee.text}, which this file does not define`);
  }

  /** With `passesOnError`, an error of the callee is a rejection. */
  call(node: Node, site: Site, passesOnError = false): Value {
    const { flow, names } = this;
    const [callee, args] = [part(node, 'function'), childrenOf(part(node, 'arguments'))];
    const [name = '', [first = node]] = [this.outerName(callee), args];
    const onFloats = ON_FLOATS.get(name);
    if (onFloats) {
      const expr = onFloats(...(args.map((arg) => this.as(arg, FLOAT).expr) as [Expr, Expr]));
      return { type: expr.type.kind === 'bool' ? BOOL : FLOAT, expr };
    }
    if (name === 'len') return this.length(first);
    if (name === 'min' || name === 'max')
      return extremeOf(
        name,
        args.map((arg) => this.lower(arg)),
      );
    const isGlobal = callee.type === 'identifier' && !flow.lookup(callee.text);
    const type = name === DURATION.name ? DURATION : isGlobal && names.namedType(callee.text);
    if (type) {
      const value = this.lower(first);
      return folded(convert(value, type, site), [value]);
    }
    const { unit: unitOf, receiver } = this.calleeOf(node);
    const unit = unitOf(unitOf().signature.mayFail && !passesOnError);
    const values = args.map((arg, place) => this.as(arg, unit.signature.parameters[place + receiver.length]?.type));
    return unit.callWith(
      [...receiver, ...values].map(({ expr }) => expr),
      site,
    );
  }
}
