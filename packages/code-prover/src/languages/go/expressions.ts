import { childOf, childrenOf } from '@isl-lang/source-syntax/tree-sitter';
import { and, array, compare, conditional, literal, not, operation, or, share } from '../../ir/build.js';
import type { Operator } from '../../ir/operators.js';
import type { Expr, Site } from '../../ir/program.js';
import { at } from '../../ir/unsupported.js';
import { checkOf } from '../compiled/arithmetic.js';
import { descendantsOf, type Node, part } from '../compiled/file.js';
import type { Flow } from '../compiled/flow.js';
import { type HostType, type Typed, UNTYPED } from '../compiled/types.js';
import { fieldOf, itemOf, structOf, zeroOf } from '../compiled/values.js';
import type { Names } from './names.js';
import {
  allOnes,
  BOOL,
  combine,
  constant,
  convert,
  FLOAT,
  folded,
  INT,
  isUntyped,
  limitOf,
  typed,
  UNTYPED_FLOAT,
  type Value,
} from './numbers.js';

const ON_FLOATS = new Map<string, Operator>(
  Object.entries({
    Abs: 'abs',
    Floor: 'floor',
    Ceil: 'ceil',
    Trunc: 'trunc',
    Sqrt: 'sqrt',
    IsNaN: 'isNaN',
  } as const).map(([name, operator]) => [`math.${name}`, `float.${operator}`]),
);

export class Expressions {
  constructor(
    private readonly flow: Flow,
    private readonly names: Names,
    private readonly iota?: Value,
  ) {}

  lower(node: Node): Value {
    const site = this.flow.file.siteOf(node);
    return at(site, () => this.dispatch(node, site));
  }

  /** Without `type`, a constant gets its default type. */
  as(node: Node, type?: HostType): Typed {
    return at(this.flow.file.siteOf(node), () => typed(this.lower(node), type));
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
    switch (node.type) {
      case 'int_literal':
        return constant(BigInt(node.text.replaceAll('_', '').replace(/^0(?=\d)/, '0o')));
      case 'float_literal':
        return /x/i.test(node.text)
          ? flow.file.refuse(node)
          : { type: UNTYPED_FLOAT, expr: literal(Number(node.text.replaceAll('_', ''))) };
      case 'rune_literal':
        return /^'[^\\]'$/u.test(node.text)
          ? { ...constant(BigInt(node.text.codePointAt(1) ?? 0)), isRune: true }
          : flow.file.refuse(node);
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
      case 'binary_expression': {
        const operator = part(node, 'operator').text;
        if (operator !== '&&' && operator !== '||') return combine(operator, of('left'), of('right'), site);
        return { type: BOOL, expr: (operator === '&&' ? and : or)(of('left').expr, of('right').expr) };
      }
      case 'selector_expression': {
        const name = this.outerName(node);
        return name
          ? (limitOf(name) ?? flow.file.refuse(node, name))
          : fieldOf(of('operand'), part(node, 'field').text);
      }
      case 'index_expression':
        return itemOf(of('operand'), this.as(part(node, 'index')).expr, checkOf(site));
      case 'slice_expression':
        return this.slice(node, site);
      case 'composite_literal':
        return this.composite(part(node, 'body'), this.typeOf(part(node, 'type')));
      case 'call_expression':
        return this.call(node, site);
      default:
        return flow.file.refuse(node);
    }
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

  private extreme(name: string, values: Value[]): Value {
    const extreme = values.reduce((a, b): Value => {
      const { type } = a.type === UNTYPED || !isUntyped(b) ? b : a;
      const [x, y] = (type === UNTYPED && !(a.at ?? b.at) ? [a, b] : [a, b].map((each) => typed(each, type))).map(
        ({ expr }) => expr,
      ) as [Expr, Expr];
      if (type.kind === 'float') return { type, expr: operation(name === 'min' ? 'float.min' : 'float.max', [x, y]) };
      return {
        type,
        expr: share(x, (first) =>
          share(y, (second) => conditional(compare(name === 'min' ? '<' : '>', second, first), second, first)),
        ),
      };
    });
    return { ...folded(extreme, values), isRune: values.some(({ isRune }) => isRune) };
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

  call(node: Node, site: Site, passesOnError = false): Value {
    const { flow, names } = this;
    const [callee, args] = [part(node, 'function'), childrenOf(part(node, 'arguments'))];
    const [name = '', [first = node]] = [this.outerName(callee), args];
    const operator = ON_FLOATS.get(name);
    if (operator)
      return { type: name === 'math.IsNaN' ? BOOL : FLOAT, expr: operation(operator, [this.as(first, FLOAT).expr]) };
    if (name === 'len') return this.length(first);
    if (name === 'min' || name === 'max')
      return this.extreme(
        name,
        args.map((arg) => this.lower(arg)),
      );
    const isGlobal = callee.type === 'identifier' && !flow.lookup(callee.text);
    const type = isGlobal && names.namedType(callee.text);
    if (type) {
      const value = this.lower(first);
      return folded(convert(value, type, site), [value]);
    }
    const receiver = callee.type === 'selector_expression' && !name ? [this.lower(part(callee, 'operand'))] : [];
    const unit = names.functions.get(
      receiver[0] ? `${receiver[0].type.name}.${part(callee, 'field').text}` : isGlobal ? callee.text : '',
    )?.();
    if (!unit) return flow.file.refuse(node, `a call of ${callee.text}, which this file does not define`);
    const { parameters, mayFail } = unit.signature;
    if (Boolean(mayFail) !== passesOnError)
      flow.file.refuse(
        node,
        `this use of what ${callee.text} returns`,
        'write x, err := f() and then if err != nil { return 0, err }',
      );
    const values = args.map((arg, place) => this.as(arg, parameters[place + receiver.length]?.type));
    return unit.callWith(
      [...receiver, ...values].map(({ expr }) => expr),
      site,
    );
  }
}
