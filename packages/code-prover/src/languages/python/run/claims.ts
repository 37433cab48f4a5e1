import type { Operator } from '../../../ir/operators.js';
import type { Expr, ExprOf, Quantifier, Variable } from '../../../ir/program.js';
import { substitute } from '../../../ir/walk.js';
import { isDict, traitsOf } from '../values/types.js';
import { callText, keyText, type ModuleText, recordText, valueText } from './source-text.js';

/** Python source, and how tightly it binds. */
interface Printed {
  text: string;
  strength: number;
}

const [CHOICE, OR, AND, NOT, RELATION, BITS, SUM, PRODUCT, SIGN, ATOM] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** In a template, `$0` is an operand that binds at least as tightly, `#0` one that binds more tightly, and `@0` any. */
type Template = readonly [text: string, strength: number];

const call = (text: string): Template => [text, ATOM];
const rounded = (by: string): Template => call(`(lambda x: float(${by}) if math.isfinite(x) else x)(@0)`);

const TEMPLATES: Record<Operator, Template> = {
  not: ['not $0', NOT],
  equal: ['#0 == #1', RELATION],
  // NaN prints alike, at any depth.
  same: call('(lambda a, b: a == b or repr(a) == repr(b))(@0, @1)'),
  less: ['#0 < #1', RELATION],
  atMost: ['#0 <= #1', RELATION],
  'int.add': ['$0 + #1', SUM],
  'int.sub': ['$0 - #1', SUM],
  'int.mul': ['$0 * #1', PRODUCT],
  'int.truncDiv': call('(lambda a, b: abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1))(@0, @1)'),
  'int.truncRem': call('(lambda a, b: abs(a) % abs(b) * (-1 if a < 0 else 1))(@0, @1)'),
  'int.floorDiv': ['$0 // #1', PRODUCT],
  'int.floorRem': ['$0 % #1', PRODUCT],
  'int.pow': ['#0 ** #1', SIGN],
  'int.and': ['#0 & #1', BITS],
  'int.or': ['#0 | #1', BITS],
  'int.xor': ['#0 ^ #1', BITS],
  'int.shiftLeft': ['#0 << #1', BITS],
  'int.shiftRight': ['#0 >> #1', BITS],
  // Python has no machine integers, so these three leave every int as it is.
  'int.wrap': call('$0'),
  'int.fit': call('$0'),
  'float.wrap': call('int(@0)'),
  'int.toFloat': call('float(@0)'),
  'int.ratio': ['$0 / #1', PRODUCT],
  'float.add': ['$0 + #1', SUM],
  'float.sub': ['$0 - #1', SUM],
  'float.mul': ['$0 * #1', PRODUCT],
  'float.div': ['$0 / #1', PRODUCT],
  'float.rem': call('(lambda a, b: math.fmod(a, b) if math.isfinite(a) and b else math.nan)(@0, @1)'),
  'float.min': call('(lambda a, b: math.nan if a != a or b != b else min(a, b))(@0, @1)'),
  'float.max': call('(lambda a, b: math.nan if a != a or b != b else max(a, b))(@0, @1)'),
  'float.neg': ['-#0', SIGN],
  'float.abs': call('abs(@0)'),
  'float.sqrt': call('math.sqrt(@0)'),
  'float.floor': rounded('math.floor(x)'),
  'float.ceil': rounded('math.ceil(x)'),
  'float.trunc': rounded('math.trunc(x)'),
  'float.roundHalfUp': rounded('math.floor(x) + (x - math.floor(x) >= 0.5)'),
  'float.roundHalfEven': rounded('round(x)'),
  'float.isNaN': call('math.isnan(@0)'),
  'float.isFinite': call('math.isfinite(@0)'),
  'float.isInteger': call('float(@0).is_integer()'),
  'float.isSafeInteger': call('(lambda x: float(x).is_integer() and abs(x) < 2**53)(@0)'),
  'float.toInt': call('int(@0)'),
  'string.length': call('len(@0)'),
  'string.less': ['#0 < #1', RELATION],
  'string.code': call('(ord(@0) if len(@0) == 1 else -1)'),
  'string.concat': ['$0 + #1', SUM],
  'string.contains': ['#1 in #0', RELATION],
  'string.startsWith': call('$0.startswith(@1)'),
  'string.endsWith': call('$0.endswith(@1)'),
  'string.derive': call('str(@1)'),
  'string.slice': call('$0[@1:@2]'),
  'optional.of': call('$0'),
  'optional.isAbsent': ['#0 is None', RELATION],
  'optional.isUndefined': ['#0 is None', RELATION],
  'optional.get': call('$0'),
  'array.length': call('len(@0)'),
  'array.get': call('$0[@1]'),
  'array.set': call('(lambda xs, at, x: [*xs[:at], x, *xs[at + 1:]])(@0, @1, @2)'),
  'array.concat': call('[*$0, *$1]'),
  'array.slice': call('$0[@1:@2]'),
  'array.filled': ['[@1] * #0', PRODUCT],
};

const TAKEN =
  'False None True and as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield abs all any float int len list max min range repr round sum math os sys importlib load HERE';

/** Prints expressions of the IR as Python, and gives each variable a name of its own. */
export class Printer {
  private readonly names = new Map<Variable, string>();
  private readonly taken: Set<string>;

  constructor(
    private readonly moduleText: ModuleText,
    reserved: Iterable<string>,
  ) {
    this.taken = new Set([...TAKEN.split(' '), ...reserved]);
  }

  nameOf(variable: Variable): string {
    const name = this.names.get(variable) ?? this.unused(variable.name);
    this.names.set(variable, name);
    return name;
  }

  unused(wanted: string): string {
    let name = wanted.replace(/\P{ID_Continue}/gu, '_').replace(/^(?![\p{ID_Start}_])/u, '_');
    while (this.taken.has(name)) name += '_';
    this.taken.add(name);
    return name;
  }

  text(value: Expr, strength = CHOICE): string {
    const printed = this.print(value);
    return printed.strength < strength ? `(${printed.text})` : printed.text;
  }

  private operation({ operator, args }: ExprOf<'operation'>): Printed {
    const [first] = args as [Expr];
    if (operator === 'not' && first.kind === 'operation' && /^(equal|optional\.isAbsent)$/.test(first.operator))
      return this.filled([first.operator === 'equal' ? '#0 != #1' : '#0 is not None', RELATION], first.args);
    if (operator === 'equal' && first.type.kind === 'array' && args.some(({ type }) => traitsOf(type).container))
      return this.filled(['list(@0) == list(@1)', RELATION], args);
    return this.filled(TEMPLATES[operator], args);
  }

  private filled([template, strength]: Template, args: readonly Expr[]): Printed {
    const least: Record<string, number> = { $: strength, '#': strength + 1, '@': CHOICE };
    const text = template.replace(/([$#@])(\d)/g, (_, mark: string, at: string) =>
      this.text(args[Number(at)] as Expr, least[mark]),
    );
    return { text, strength };
  }

  private quantifier({ operator, index, from, to, items, body }: Quantifier): string {
    const range = `range(${this.text(from)}, ${this.text(to)})`;
    const clause = items
      ? `${this.nameOf(index)}, ${this.nameOf(items.variable)} in enumerate(${this.text(items.of)}) if ${this.nameOf(index)} in ${range}`
      : `${this.nameOf(index)} in ${range}`;
    const isWhole =
      items && from.kind === 'literal' && from.value === 0n && to.kind === 'operation' && to.args[0] === items.of;
    return `${operator}(${this.text(body)} for ${isWhole ? clause.slice(0, -` if ${this.nameOf(index)} in ${range}`.length) : clause})`;
  }

  private field({ record, name, type }: ExprOf<'field'>): string {
    const owner = this.text(record, ATOM);
    if (traitsOf(record.type).class) return `${owner}.${name}`;
    if (record.type.kind === 'record' && record.type.isTuple) return `${owner}[${name}]`;
    const key = keyText(name, record.type, this.moduleText);
    return isDict(record.type) && type.kind === 'optional' ? `${owner}.get(${key})` : `${owner}[${key}]`;
  }

  private print(value: Expr): Printed {
    const atom = (text: string): Printed => ({ text, strength: text.startsWith('-') ? SIGN : ATOM });
    switch (value.kind) {
      case 'literal':
        return atom(valueText(value.value, value.type, this.moduleText));
      case 'read':
        return atom(this.nameOf(value.variable));
      case 'operation':
        return this.operation(value);
      case 'and':
      case 'or':
        return this.filled([`$0 ${value.kind} $1`, value.kind === 'and' ? AND : OR], [value.left, value.right]);
      case 'conditional':
        return this.filled(['#1 if #0 else $2', CHOICE], [value.condition, value.whenTrue, value.whenFalse]);
      case 'let':
        return this.print(substitute(value.body, new Map([[value.variable, value.value]])));
      case 'guard':
        // Python makes the same check itself.
        return this.print(value.value);
      case 'array':
        return atom(`[${value.items.map((item) => this.text(item)).join(', ')}]`);
      case 'record':
        return atom(
          recordText(
            [...value.fields].map(([name, field]) => [name, this.text(field)]),
            value.type,
            this.moduleText,
          ),
        );
      case 'field':
        return atom(this.field(value));
      case 'call': {
        const { callee, args } = callText(
          value.callee,
          value.args.map((arg) => this.text(arg)),
          this.moduleText,
        );
        return atom(`${callee}(${args})`);
      }
      case 'quantifier':
        return atom(this.quantifier(value));
    }
  }
}
