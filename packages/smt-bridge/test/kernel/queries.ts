// Seeded queries in the shape of verification conditions.

export type Family = 'branches' | 'functions' | 'reals' | 'long' | 'merged';

/** Gives integers from 0 up to, but without, its argument. */
export type Random = (below: number) => number;

export function seeded(seed: number): Random {
  let state = BigInt(seed);
  return (below: number): number => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 33n) % below;
  };
}

const safe = (value: string): string => `(<= (- 9007199254740991) ${value} 9007199254740991)`;

/** Thirty `if`s in a row, each of which may change a total, and a denied bound on the total. */
function merged(random: Random): string {
  const lines = ['(declare-const t0 Int)', '(assert (<= 0 t0 1000))'];
  const isNamed = random(2) === 0;
  let most = 1000;
  for (let at = 1; at <= 30; at++) {
    const [total, input, step] = [`t${at - 1}`, `x${at}`, 1 + random(9)];
    const value = [
      `(ite (> ${input} ${random(100)}) (+ ${total} ${step}) ${total})`,
      `(ite b${at} (+ ${total} ${step}) (+ ${total} 1))`,
      `(ite (>= ${total} ${step}) (- ${total} ${step}) ${total})`,
      `(ite (and (<= 0 ${input}) (<= ${input} ${step})) (+ ${total} ${input}) ${total})`,
    ][random(4)];
    most += step;
    lines.push(`(declare-const ${input} Int)`, `(declare-const b${at} Bool)`, `(assert ${safe(input)})`);
    if (isNamed) lines.push(`(declare-const t${at} Int)`, `(assert (= t${at} ${value}))`);
    else lines.push(`(define-fun t${at} () Int ${value})`);
  }
  lines.push(`(assert (not ${['(>= t30 0)', `(<= t30 ${most})`, safe('t30')][random(3)]}))`);
  return `${lines.join('\n')}\n(check-sat)\n`;
}

/** Assumptions, a body of assignments that share subterms, and a denied claim. It may be satisfiable. */
export function query(family: Family, random: Random): string {
  if (family === 'merged') return merged(random);
  const pick = <T>(choices: readonly T[]): T => choices[random(choices.length)] as T;
  const isRich = family === 'functions';
  const sort = family === 'reals' ? 'Real' : 'Int';
  const inputs = ['a', 'b', 'c', 'd'].slice(0, 2 + random(3));
  const names = [...inputs];
  const name = (): string => pick(random(2) ? names.slice(-2) : names);

  function number(): string {
    const size = `${pick([0, 0, 1, 1, 2, 3, 5, 10, 100])}${family === 'reals' ? pick(['.0', '.0', '.5']) : ''}`;
    return random(5) ? size : `(- ${size})`;
  }

  function term(depth: number): string {
    if (depth === 0) return random(4) ? name() : number();
    const [x, y] = [term(depth - 1), term(random(depth))];
    const divisor = pick(['2', '2', '3', '4', '7', '10', '100', '(- 3)']);
    const linear = [`(+ ${x} ${y})`, `(- ${x} ${y})`, `(+ (* ${2 + random(4)} ${x}) ${y})`];
    const branching = [`(ite ${condition(depth - 1)} ${x} ${y})`, `(ite (< ${x} ${y}) ${x} ${y})`, `(max ${x} ${y})`];
    const rich = [`(abs ${x})`, `(div ${x} ${divisor})`, `(mod ${x} ${divisor})`, `(select items ${x})`];
    rich.push(`(f ${x})`, `(to_int (* ${pick(['0.5', '1.25', '(/ 1.0 3.0)'])} (to_real ${x})))`);
    rich.push(`(let ((v ${x})) (ite (> v ${y}) (- v 1) v))`);
    if (isRich && random(12) === 0) return `(select (store items ${name()} ${y}) ${x})`;
    return pick([...linear, ...branching, ...(isRich ? rich : [])]);
  }

  function condition(depth: number): string {
    if (depth > 0 && random(2)) return `(${pick(['and', 'or', '=>'])} ${condition(depth - 1)} ${condition(depth - 1)})`;
    if (random(12) === 0) return pick(['flag', '(not flag)']);
    return `(${pick(['<', '<=', '>', '>=', '<=', '>=', '=', 'distinct'])} ${name()} ${term(random(depth + 1))})`;
  }

  const lines = inputs.map((input) => `(declare-const ${input} ${sort})`);
  lines.push('(declare-const flag Bool)', `(define-fun max ((x ${sort}) (y ${sort})) ${sort} (ite (>= x y) x y))`);
  if (isRich) lines.push('(declare-const items (Array Int Int))', '(declare-fun f (Int) Int)');
  for (const input of isRich ? inputs : []) if (random(2)) lines.push(`(assert ${safe(input)})`);
  for (let count = 1 + random(3); count > 0; count--) lines.push(`(assert ${condition(1)})`);
  for (let at = 0, count = family === 'long' ? 6 + random(6) : 2 + random(4); at < count; at++) {
    const value = term((family === 'long' ? 2 : 1) + random(2));
    if (random(4)) lines.push(`(define-fun t${at} () ${sort} ${value})`);
    else lines.push(`(declare-const t${at} ${sort})`, `(assert (= t${at} ${value}))`);
    names.push(`t${at}`);
  }
  const result = names.at(-1) as string;
  const claim = `(${pick(['<=', '>=', 'distinct'])} ${result} ${pick([number(), ...names.slice(0, -1)])})`;
  // As for a loop's invariant, the claim may be one that is assumed of an earlier value.
  if (random(3) === 0) lines.push(`(assert ${claim.replace(result, pick(inputs))})`);
  const goal = isRich && random(6) === 0 ? safe(result) : random(2) ? claim : `(=> ${condition(1)} ${claim})`;
  lines.push(`(assert (not ${goal}))`);
  return `${lines.join('\n')}\n(check-sat)\n`;
}
