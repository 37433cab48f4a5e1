import type { Operator } from '../../../ir/operators.js';
import type { Expr, ExprOf, Unit, Variable } from '../../../ir/program.js';
import { isScalar, type TypeOf } from '../../../ir/types.js';
import { freeVariablesOf, substitute } from '../../../ir/walk.js';
import type { Helper } from './helpers.js';
import { memberText, objectText, valueText } from './values.js';

/** What a printed expression needs of its file. */
export interface Surroundings {
  nameOf(variable: Variable): string;
  callOf(unit: Unit, args: readonly string[]): string;
  use(helper: Helper): string;
}

/** `$1` is an operand, `#1` an argument, and `@1` an int that is wanted as a number. `&name` is a helper. */
const TEMPLATES: Record<Operator, string> = {
  not: '!$1',
  equal: '$1 === $2',
  same: '&same(#1, #2, true)',
  less: '$1 < $2',
  atMost: '$1 <= $2',
  'int.add': '$1 + $2',
  'int.sub': '$1 - $2',
  'int.mul': '$1 * $2',
  'int.truncDiv': '$1 / $2',
  'int.truncRem': '$1 % $2',
  'int.floorDiv': '&floorDiv(#1, #2)',
  'int.floorRem': '&floorRem(#1, #2)',
  'int.pow': '$1 ** $2',
  'int.and': '$1 & $2',
  'int.or': '$1 | $2',
  'int.xor': '$1 ^ $2',
  'int.shiftLeft': '$1 << $2',
  'int.shiftRight': '$1 >> $2',
  'int.wrap': '&wrap(#1, MIN, MAX)',
  'int.fit': '$1',
  'int.toFloat': '@1',
  'int.ratio': '@1 / @2',
  'float.add': '$1 + $2',
  'float.sub': '$1 - $2',
  'float.mul': '$1 * $2',
  'float.div': '$1 / $2',
  'float.rem': '$1 % $2',
  'float.min': 'Math.min(#1, #2)',
  'float.max': 'Math.max(#1, #2)',
  'float.neg': '-$1',
  'float.abs': 'Math.abs(#1)',
  'float.sqrt': 'Math.sqrt(#1)',
  'float.floor': 'Math.floor(#1)',
  'float.ceil': 'Math.ceil(#1)',
  'float.trunc': 'Math.trunc(#1)',
  'float.roundHalfUp': 'Math.round(#1)',
  'float.roundHalfEven': '&roundHalfEven(#1)',
  'float.isNaN': 'Number.isNaN(#1)',
  'float.isFinite': 'Number.isFinite(#1)',
  'float.isInteger': 'Number.isInteger(#1)',
  'float.isSafeInteger': 'Number.isSafeInteger(#1)',
  'float.toInt': 'BigInt(Math.trunc(#1))',
  'float.wrap': '&wrap(Number.isFinite(#1) ? BigInt(Math.trunc(#1)) : 0n, MIN, MAX)',
  'string.length': 'BigInt($1.length)',
  'string.less': '$1 < $2',
  'string.code': 'BigInt($1.length === 1 ? $1.charCodeAt(0) : -1)',
  'string.concat': '$1 + $2',
  'string.contains': '$1.includes(#2)',
  'string.startsWith': '$1.startsWith(#2)',
  'string.endsWith': '$1.endsWith(#2)',
  'string.derive': '$2.METHOD',
  'string.slice': '$1.slice(@2, @3)',
  'optional.of': '$1',
  'optional.isAbsent': '$1 == null',
  'optional.isUndefined': '$1 === undefined',
  'optional.get': '&defined(#1)',
  'array.length': 'BigInt($1.length)',
  'array.get': '&defined($1[@2])',
  'array.set': '$1.with(@2, #3)',
  'array.concat': '$1.concat(#2)',
  'array.slice': '$1.slice(@2, @3)',
  'array.filled': 'Array(@1).fill(#2)',
};

/** How tightly a text holds together: a call or a name, then an operator, then `&&`, `||` and `?:`. */
enum Grip {
  Choice,
  Or,
  And,
  Operator,
  Atom,
}

interface Code {
  text: string;
  grip: Grip;
}

export class Printer {
  constructor(private readonly surroundings: Surroundings) {}

  print(expr: Expr, least = Grip.Choice): string {
    const { text, grip } = this.code(expr);
    return grip < least ? `(${text})` : text;
  }

  private asNumber(expr: Expr): string {
    if (expr.kind === 'literal') return this.print({ ...expr, value: Number(expr.value) }, Grip.Atom);
    const isLength = expr.kind === 'operation' && expr.operator.endsWith('.length');
    return isLength ? `${this.print(expr.args[0] as Expr, Grip.Atom)}.length` : `Number(${this.print(expr)})`;
  }

  private templateOf({ operator, args }: ExprOf<'operation'>): string {
    const [first, second] = args as [Expr, Expr];
    if (operator === 'optional.get' && first.kind === 'operation' && first.operator === 'optional.of') return '$1';
    if (operator === 'string.derive' && first.kind === 'literal')
      return `($2).${`${first.value}`.replace(/ |$/, '(')})`;
    if (operator !== 'equal') return TEMPLATES[operator];
    if (!isScalar(first.type)) return '&same(#1, #2)';
    return first.type.kind === second.type.kind ? TEMPLATES.equal : '$1 <= $2 && $1 >= $2';
  }

  private operation(expr: ExprOf<'operation'>): Code {
    const template = this.templateOf(expr);
    const { min, max } = expr.type as TypeOf<'int'>;
    const text = template.replace(/[$#@]\d|&\w+|MIN|MAX/g, (slot) => {
      if (slot === 'MIN' || slot === 'MAX') return `${slot === 'MIN' ? min : max}n`;
      if (slot.startsWith('&')) return this.surroundings.use(slot.slice(1) as Helper);
      const arg = expr.args[Number(slot[1]) - 1] as Expr;
      return slot.startsWith('@')
        ? this.asNumber(arg)
        : this.print(arg, slot.startsWith('$') ? Grip.Atom : Grip.Choice);
    });
    if (template.includes('&&')) return { text, grip: Grip.And };
    return { text, grip: /^([!-]|[$@]1 )/.test(template) ? Grip.Operator : Grip.Atom };
  }

  private quantifier({ operator, index, from, to, items, body, type }: ExprOf<'quantifier'>): string {
    const { nameOf, use } = this.surroundings;
    const over = (list: string, parameters: string, term: string): string =>
      operator === 'sum'
        ? `${list}.map((${parameters}) => ${term}).reduce((sum, term) => sum + term, ${type.kind === 'int' ? '0n' : '0'})`
        : `${list}.${operator === 'all' ? 'every' : 'some'}((${parameters}) => ${term})`;
    const isWhole =
      from.kind === 'literal' && from.value === 0n && to.kind === 'operation' && to.operator === 'array.length';
    if (
      items &&
      isWhole &&
      this.print(to.args[0] as Expr) === this.print(items.of) &&
      !freeVariablesOf(body).includes(index)
    )
      return over(this.print(items.of, Grip.Atom), nameOf(items.variable), this.print(body));
    const indexes = `${use('range')}(${this.print(from)}, ${this.print(to)})`;
    if (!items) return over(indexes, nameOf(index), this.print(body));
    const list = this.print(items.of, Grip.Atom);
    const term = `((${nameOf(items.variable)}) => ${this.print(body)})(${list}[Number(${nameOf(index)})])`;
    return over(`${indexes}.filter((at) => at < ${list}.length)`, nameOf(index), term);
  }

  private code(expr: Expr): Code {
    const atom = (text: string): Code => ({ text, grip: text.startsWith('-') ? Grip.Operator : Grip.Atom });
    switch (expr.kind) {
      case 'literal':
        return atom(valueText(expr.value));
      case 'read':
        return atom(this.surroundings.nameOf(expr.variable));
      case 'operation':
        return this.operation(expr);
      case 'and':
      case 'or': {
        const [sign, grip] = expr.kind === 'and' ? ['&&', Grip.And] : ['||', Grip.Or];
        return { text: `${this.print(expr.left, grip)} ${sign} ${this.print(expr.right, grip)}`, grip };
      }
      case 'conditional':
        return {
          text: `${this.print(expr.condition, Grip.Or)} ? ${this.print(expr.whenTrue)} : ${this.print(expr.whenFalse)}`,
          grip: Grip.Choice,
        };
      case 'let': {
        const value = this.print(expr.value);
        if (value.length <= 40) return this.code(substitute(expr.body, new Map([[expr.variable, expr.value]])));
        return atom(`((${this.surroundings.nameOf(expr.variable)}) => (${this.print(expr.body)}))(${value})`);
      }
      case 'guard':
        return atom(
          `${this.surroundings.use('defined')}(${this.print(expr.condition, Grip.Or)} ? [${this.print(expr.value)}] : undefined)[0]`,
        );
      case 'array':
        return atom(`[${expr.items.map((item) => this.print(item)).join(', ')}]`);
      case 'record':
        return atom(
          objectText(
            [...expr.fields].map(([name, part]) => [name, this.print(part)]),
            expr.type.kind === 'record' && expr.type.isTuple,
          ),
        );
      case 'field':
        return atom(this.print(expr.record, Grip.Atom) + memberText(expr.name));
      case 'call':
        return atom(
          this.surroundings.callOf(
            expr.callee,
            expr.args.map((arg) => this.print(arg)),
          ),
        );
      case 'quantifier':
        return atom(this.quantifier(expr));
    }
  }
}
