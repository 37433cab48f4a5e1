// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import * as fc from 'fast-check';

/** Random functions in the subset. They are built from a stream of choices, so that they are well typed. */
export const PRELUDE = `
type Plan = 'free' | 'team';
interface Item { n: number; tag?: string | null; plan: Plan }
type Shape = { kind: 'dot' } | { kind: 'box'; w: number };
const RATES: Record<Plan, number> = { free: 0.5, team: 3 };
const STEPS = [1, 2, 4] as const;
class Refused extends Error { constructor(readonly code: string) { super(code); } }
function clamp(x: number, hi = 9): number { return x < 0 ? 0 : x > hi ? hi : x; }
function checked(x: number): number { if (x === 2) throw new Refused('TWO'); return x; }
function down(n: bigint): bigint { return n <= 0n || n > 5n ? 0n : n + down(n - 1n); }
`;

const TYPES = {
  N: 'number',
  I: 'bigint',
  B: 'boolean',
  S: 'string',
  O: 'number | null | undefined',
  L: 'number[]',
  R: 'Item',
  M: 'Item | undefined',
  U: 'Shape',
};
type Sort = keyof typeof TYPES;
const SORTS = [...'NNNNIBSSOLLRMU'] as Sort[];

const LEAVES: Record<Sort, string[]> = {
  N: ['0', '1', '2', '3', '-1', '0.5', '0.1', '10', '255', '-0', '2147483647', '9007199254740991', 'NaN', 'Infinity'],
  I: ['0n', '1n', '2n', '-3n', '10n', '18446744073709551616n'],
  B: ['true', 'false'],
  S: ["''", "'a'", "'/'", "'ab'", "'é😀'"],
  O: ['null', 'undefined', '0', '4'],
  L: ['[1, 2]', '[0]', '[...STEPS]'],
  R: ["{ n: 1, plan: 'free' } as Item", "{ n: 0, tag: null, plan: 'team' } as Item"],
  M: ["{ n: 2, tag: 't', plan: 'team' } as Item"],
  U: ["{ kind: 'dot' } as Shape", "{ kind: 'box', w: 2 } as Shape"],
};

const forEach = (operators: string, form: (operator: string) => string): string[] => operators.split(' ').map(form);

/** `#N` is an expression of that sort, `@N` one that may also read the item `e`, and `!O` a variable. */
const FORMS: Record<Sort, string[]> = {
  N: [
    ...forEach('+ + + - - * * / % & | ^ << >> >>> || &&', (operator) => `#N ${operator} #N`),
    ...forEach('- + ~', (operator) => `${operator}#N`),
    ...forEach('abs floor ceil round trunc sign', (name) => `Math.${name}(#N)`),
    ...[
      'Math.min(#N, #N)',
      'Math.max(#N, #N, 0)',
      'Math.max(...#L)',
      'Math.imul(#N, #N)',
      '#N ** 2',
      'Number(#I)',
      '+#B',
    ],
    ...[
      '#O ?? #N',
      '#O || #N',
      '!O + 1',
      '#S.length',
      '#S.charCodeAt(#N)',
      '#L.length',
      '#L[#N]',
      '#L[0]',
      '#L[#N] ?? #N',
      '#L.at(#N) ?? 0',
      'STEPS[#N] ?? 8',
    ],
    ...[
      '#R.n',
      '#M?.n ?? #N',
      '!M.n',
      'RATES[#R.plan]',
      '#R.tag?.length ?? -1',
      'clamp(#N)',
      'clamp(#N, #N)',
      'checked(#N)',
    ],
    ...[
      '#L.indexOf(#N)',
      '#L.reduce((sum, e) => sum + @N, 0)',
      '#L.reduce((a, e) => a - e)',
      '#L.filter((e) => @B).length',
      '#L.findIndex((e) => @B)',
    ],
  ],
  I: [
    ...forEach('+ - * / % & | ^ ||', (operator) => `#I ${operator} #I`),
    '-#I',
    '~#I',
    '#I >> 1n',
    '#I << 3n',
    'BigInt(#N)',
    'BigInt.asIntN(8, #I)',
    'down(#I)',
  ],
  B: [
    ...forEach('< <= > >= === !==', (operator) => `#N ${operator} #N`),
    ...forEach('isNaN isFinite isInteger isSafeInteger', (name) => `Number.${name}(#N)`),
    ...forEach('includes startsWith endsWith', (name) => `#S.${name}(#S)`),
    ...[
      '#I < #I',
      '#I === #I',
      '#I <= #N',
      '#S === #S',
      '#S < #S',
      '#S >= #S',
      '#B && #B',
      '#B || #B',
      '! #N',
      '! #S',
      '! #O',
      '! #M',
      '! #I',
      '#B !== #B',
    ],
    ...[
      '#O == null',
      '#O === null',
      '#O !== undefined',
      '#O === #O',
      '#O == #O',
      '#O < #N',
      "typeof #O === 'number'",
      'Object.is(#N, #N)',
    ],
    ...[
      '#L.includes(#N)',
      '#L.every((e) => @B)',
      '#L.some((e) => @B)',
      "#U.kind === 'box'",
      "'w' in #U",
      '#S[0] === #S',
    ],
  ],
  S: [
    '#S + #S',
    '`<${#S}${#B}>`',
    '`${#I}`',
    '#S || #S',
    '#S.slice(#N, #N)',
    '#S.substring(#N)',
    '#S.charAt(#N)',
    '#S[#N]',
    '#S.trim()',
    '#R.tag ?? #S',
    '#R.plan',
    '#U.kind',
  ],
  O: ['#N', '#M?.n', '#L.at(#N)', '#L.find((e) => @B)', '#O ?? #O', '#O && #N', '#U.w'],
  L: [
    '[#N, #N]',
    '[...#L].reverse()',
    '[...#L, #N]',
    '#L.concat(#L)',
    '#L.slice(#N)',
    '#L.slice(#N, #N)',
    '#L.map((e) => @N)',
    '#L.filter((e) => @B)',
  ],
  R: ['{ ...#R, n: #N } as Item', "{ n: #N, tag: #S, plan: 'team' } as Item", '#M ?? #R'],
  M: ['#R', '#B ? #R : undefined'],
  U: ["{ kind: 'box', w: #N } as Shape"],
};

interface Local {
  name: string;
  sort: Sort;
  isConstant?: boolean;
}

class Writer {
  private at = 0;
  private names = 0;
  private locals: Local[] = [];
  private labels: string[] = [];

  constructor(private readonly choices: readonly number[]) {}

  private below(count: number): number {
    return (this.choices[this.at++] ?? 0) % count;
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  private declare(sort: Sort, isConstant = false, name = `v${this.names++}`): string {
    this.locals = [...this.locals, { name, sort, isConstant }];
    return name;
  }

  private scoped(write: () => string): string {
    const { locals, labels } = this;
    const text = write();
    Object.assign(this, { locals, labels });
    return text;
  }

  private leaf(sort: Sort): string {
    const names = this.locals.filter((local) => local.sort === sort).map(({ name }) => name);
    return names.length > 0 && this.below(4) > 0 ? this.pick(names) : `(${this.pick(LEAVES[sort])})`;
  }

  private expression(sort: Sort, depth = 2): string {
    if (depth === 0 || this.below(5) === 0) return this.leaf(sort);
    const form = this.below(10) === 0 ? `#B ? #${sort} : #${sort}` : this.pick(FORMS[sort]);
    const text = form.replace(/([#@!])([A-Z])\b/g, (_, sign: string, inner: Sort) => {
      if (sign === '!') return `${this.leaf(inner)}!`;
      return this.scoped(() => {
        if (sign === '@') this.declare('N', true, 'e');
        return this.expression(inner, depth - 1);
      });
    });
    return `(${text})`;
  }

  private test(): string {
    return this.expression(this.pick(['B', 'B', 'B', 'N', 'O', 'S']));
  }

  private block(result: Sort, depth: number, prepare?: () => void): string {
    return this.scoped(() => {
      prepare?.();
      return `{\n${Array.from({ length: 1 + this.below(2) }, () => this.statement(result, depth)).join('\n')}\n}`;
    });
  }

  private assignment(): string {
    const writable = this.locals.filter(({ isConstant }) => !isConstant);
    const { name, sort } = this.pick(writable);
    if (sort === 'N' && this.below(4) === 0) return this.pick([`${name}++;`, `--${name};`]);
    const operators = { N: '= += -= *= %= |= ||=', I: '= += -=', S: '= +=', O: '= ??= &&=' }[sort as 'N'] ?? '=';
    return `${name} ${this.pick(operators.split(' '))} ${this.expression(sort)};`;
  }

  private loop(result: Sort, depth: number): string {
    const [label, name] = [`l${this.names++}`, `i${this.names++}`];
    const bound = `${name} < 3 && ${this.expression(this.pick(['N', 'B']), 1)}`;
    const list = this.expression('L', 1);
    const body = this.block(result, depth, () => {
      this.declare('N', true, name);
      this.labels = [...this.labels, label];
    });
    return this.pick([
      `${label}: for (let ${name} = 0; ${bound}; ${name}++) ${body}`,
      `${label}: for (const ${name} of ${list}) ${body}`,
      `let ${name} = 0; ${label}: while (${name}++ < 2) ${body}`,
      `let ${name} = 0; ${label}: do { ${name} += 1; ${body} } while (${bound});`,
    ]);
  }

  private statement(result: Sort, depth: number): string {
    const [sort, inner] = [this.pick(SORTS), (): string => this.block(result, depth - 1)];
    switch (this.below(depth > 0 ? 14 : 9)) {
      case 0:
      case 1: {
        const value = this.expression(sort);
        return `let ${this.declare(sort)}${this.below(2) && 'NIBS'.includes(sort) ? '' : `: ${TYPES[sort]}`} = ${value};`;
      }
      case 2:
      case 3:
      case 4:
        return this.assignment();
      case 5:
        return `if (${this.test()}) return ${this.expression(result)};`;
      case 6:
        if (this.labels.length === 0)
          return `if (${this.test()}) throw new RangeError(\`bad \${${this.expression('N', 1)}}\`);`;
        return `if (${this.test()}) ${this.pick(['break', 'continue'])} ${this.pick(['', ...this.labels])};`;
      case 7: {
        const [item, list, fallback] = [this.expression('R', 1), this.expression('L', 1), this.expression('N', 1)];
        return `const { n: ${this.declare('N', true)} } = ${item}, [${this.declare('N', true)} = ${fallback}] = ${list};`;
      }
      case 8: {
        const [list, item, own] = [this.expression('L', 1), this.expression('N', 1), `own${this.names++}`];
        const change = this.pick([`push(${item})`, `unshift(${item})`, 'pop()', 'shift()']);
        return `const ${own} = [1, ...${list}]; ${own}[0] += 1; ${own}.${change}; const ${this.declare('L', true)} = [...${own}];`;
      }
      case 9:
      case 10:
        return `if (${this.test()}) ${inner()} else ${inner()}`;
      case 11: {
        const cases = ['case 0:', 'default:', 'case 1:'].map(
          (head) => `${head} ${inner()} ${this.pick(['break;', ''])}`,
        );
        return `switch (${this.expression('N', 1)}) {\n${cases.join('\n')}\n}`;
      }
      default:
        return this.loop(result, depth - 1);
    }
  }

  write(name: string): string {
    const result = this.pick(SORTS);
    const sorts: Sort[] = ['N', ...Array.from({ length: 1 + this.below(3) }, () => this.pick(SORTS))];
    const parameters = sorts.map((sort) => `${this.declare(sort)}: ${TYPES[sort]}`);
    const body = Array.from({ length: this.below(4) }, () => this.statement(result, 2));
    // Every variable is returned, so that no statement goes unobserved.
    const locals = this.locals.map((local) => local.name);
    const value = this.expression(result, 3);
    const text = [...body, `return ${value};`]
      .join('\n')
      .replace(/return (.*);$/gm, (_, one) => `return { result: ${one} as ${TYPES[result]} };`);
    return `function ${name}(${parameters.join(', ')}) {\n${text.replace(/ };$/, `, ${locals.join(', ')} };`)}\n}`;
  }
}

export function randomPrograms(): { name: string; text: string }[] {
  const choices = fc.noBias(fc.array(fc.nat(2 ** 20), { minLength: 400, maxLength: 400 }));
  return fc.sample(choices).map((stream, at) => ({ name: `f${at}`, text: new Writer(stream).write(`f${at}`) }));
}
