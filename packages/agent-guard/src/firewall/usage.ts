import { childrenOf, type Expression, type ExpressionOf } from '@isl-lang/isl-parser';

type Scalar = 'String' | 'Decimal' | 'Boolean';

/** What the rules take a value to be. */
class Usage {
  readonly fields = new Map<string, Usage>();
  scalar?: Scalar;
  item?: Usage;
  hasLength = false;
  isOptional = false;

  field(name: string): Usage {
    const usage = this.fields.get(name) ?? new Usage();
    this.fields.set(name, usage);
    return usage;
  }

  items(): Usage {
    this.item ??= new Usage();
    return this.item;
  }

  get typeText(): string {
    const fields = [...this.fields].map(([name, usage]) => `${JSON.stringify(name)}: ${usage.typeText}`);
    const loose = this.hasLength ? '(String | List<Any>)' : 'Any';
    const text =
      fields.length > 0
        ? `{ ${fields.join(', ')} }`
        : this.item
          ? `List<${this.item.typeText}>`
          : (this.scalar ?? loose);
    return this.isOptional ? `${text}?` : text;
  }
}

const OF_LENGTH = /^(?:length|is_?(?:not_?)?empty)$/i;
const OF_TEXT =
  /^(?:(?:starts|ends)_?with|matches|has_?format|(?:to_?)?(?:lower|upper)(?:_?case)?|trim|split|replace_?all)$/i;
const TEXT_PROPERTY = /^(?:lower|upper|trim)$/;
const OF_NUMBER = /^(?:abs|floor|ceil|round|pow|between)$/;
const ARITHMETIC = ['+', '-', '*', '/', '%'];
const ORDER = ['<', '<=', '>', '>='];

function scalarOf(node: Expression | undefined): Scalar | undefined {
  if (node?.kind === 'literal' && node.value !== null) return typeof node.value === 'string' ? 'String' : 'Boolean';
  if (node?.kind === 'number' || (node?.kind === 'unary' && node.operator === '-')) return 'Decimal';
  if (node?.kind === 'name' && node.name === 'tool') return 'String';
  const isCalculated = node?.kind === 'binary' && ARITHMETIC.includes(node.operator);
  return isCalculated ? (scalarOf(node.left) ?? scalarOf(node.right)) : undefined;
}

const isNull = (node: Expression): boolean => node.kind === 'literal' && node.value === null;
const isPlace = ({ kind }: Expression): boolean => kind === 'name' || kind === 'member' || kind === 'index';

/** Learns from rules which arguments they read, and as what. */
export class UsageReader {
  readonly args = new Usage();
  /** The names that stand for an argument, for `args` or for `tool`, and not for a quantifier's variable. */
  readonly freeNames: ExpressionOf<'name'>[] = [];
  /** In `items.all(price > 0)`, nothing says whether `price` is a field or an argument. */
  hasUnnamedItem = false;
  private variables = new Map<string, Usage>();

  /** Gives the usage of the argument, or of the part of one, that `node` names. */
  read(node: Expression, wanted?: Scalar): Usage | undefined {
    const usage = this.placeOf(node, wanted);
    if (usage) usage.scalar ??= wanted;
    return usage;
  }

  private placeOf(node: Expression, wanted?: Scalar): Usage | undefined {
    switch (node.kind) {
      case 'name':
        if (this.variables.has(node.name)) return this.variables.get(node.name);
        this.freeNames.push(node);
        if (node.name === 'tool') return undefined;
        return node.name === 'args' || node.name === 'input' ? this.args : this.args.field(node.name);
      case 'member':
        return this.memberOf(node);
      case 'index': {
        const { index } = node;
        const owner = this.read(node.object);
        this.read(index);
        if (index.kind === 'literal' && typeof index.value === 'string') return owner?.field(index.value);
        return index.kind === 'number' ? owner?.items() : undefined;
      }
      case 'unary':
        this.read(node.operand, node.operator === 'not' ? 'Boolean' : 'Decimal');
        break;
      case 'binary':
        this.readBinary(node, wanted);
        break;
      case 'conditional':
        this.read(node.condition, 'Boolean');
        for (const branch of [node.whenTrue, node.whenFalse]) this.read(branch, wanted);
        break;
      case 'quantifier':
        return this.readQuantifier(node);
      case 'call':
        this.readCall(node);
        break;
      default:
        for (const child of childrenOf(node)) this.read(child);
    }
    return undefined;
  }

  private memberOf({ object, name, optional }: ExpressionOf<'member'>): Usage | undefined {
    const owner = this.read(object);
    if (!owner || owner === this.args) return owner?.field(name);
    owner.isOptional ||= optional;
    if (OF_LENGTH.test(name)) owner.hasLength = true;
    else if (TEXT_PROPERTY.test(name)) owner.scalar ??= 'String';
    else return Object.assign(owner.field(name), optional && { isOptional: true });
    return undefined;
  }

  private readBinary({ operator, left, right }: ExpressionOf<'binary'>, wanted?: Scalar): void {
    if (operator === 'in') {
      this.read(left, right.kind === 'list' ? scalarOf(right.items[0]) : undefined);
      const item = this.read(right)?.items();
      if (item) item.scalar ??= scalarOf(left);
      return;
    }
    const isNumeric = ARITHMETIC.includes(operator) || ORDER.includes(operator);
    const isLogic = !isNumeric && !['==', '!=', '??'].includes(operator);
    for (const [side, other] of [
      [left, right],
      [right, left],
    ] as const) {
      const guess = isNumeric && isPlace(other) ? 'Decimal' : operator === '??' ? wanted : undefined;
      const usage = this.read(side, isLogic ? 'Boolean' : (scalarOf(other) ?? guess));
      if (usage) usage.isOptional ||= isNull(other) || (operator === '??' && side === left);
    }
  }

  private readQuantifier({ operator, variable, collection, body }: ExpressionOf<'quantifier'>): Usage | undefined {
    const list = this.read(collection);
    const [outer, item] = [this.variables, list?.items() ?? new Usage()];
    this.hasUnnamedItem ||= !variable;
    this.variables = new Map(outer).set(variable ?? '', item);
    this.read(body, ['all', 'any', 'none', 'count', 'filter'].includes(operator) ? 'Boolean' : undefined);
    this.variables = outer;
    return operator === 'filter' ? list : undefined;
  }

  private readCall(node: ExpressionOf<'call'>): void {
    const [first, ...rest] = childrenOf(node);
    // A list does not contain the text that is only a part of one of its items, so it must not pass for a text.
    const isText =
      OF_TEXT.test(node.name) ||
      (/^(?:contains|includes|index_?of)$/i.test(node.name) && (scalarOf(rest[0]) ?? 'String') === 'String');
    const usage = first && this.read(first, isText ? 'String' : OF_NUMBER.test(node.name) ? 'Decimal' : undefined);
    if (usage) usage.hasLength ||= OF_LENGTH.test(node.name) || node.name === 'len';
    for (const argument of rest) this.read(argument, first?.kind === 'list' ? scalarOf(first.items[0]) : undefined);
  }
}
