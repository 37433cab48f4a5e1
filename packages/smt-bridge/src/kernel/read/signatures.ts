import { BOOL, INT, isScalar, malformed, REAL, type Sort, STRING, type Term, type Terms, UNKNOWN } from './terms.js';

/** The sorts of the parameters and of the result, for these arguments. */
type Signature = (args: Term[]) => [(Sort | undefined)[], Sort | undefined];

const numeric = (args: Term[]): Sort => (args.some(({ sort }) => sort === REAL) ? REAL : INT);
const each = (args: Term[], least: number, sort?: Sort): (Sort | undefined)[] =>
  new Array(Math.max(least, args.length)).fill(sort);

/** Terms of unknown sort have none in common: an integer may equal a real, and an operator still tell them apart. */
function common(args: Term[]): Sort | undefined {
  const sort = args[0]?.sort;
  return sort === INT ? numeric(args) : sort === UNKNOWN ? undefined : sort;
}

const FAMILIES: [string, Signature][] = [
  ['true false', () => [[], BOOL]],
  ['not', () => [[BOOL], BOOL]],
  ['and or', (args) => [each(args, 1, BOOL), BOOL]],
  ['=> xor', (args) => [each(args, 2, BOOL), BOOL]],
  ['=', (args) => [each(args, 2, common(args)), BOOL]],
  ['distinct', (args) => [each(args, 1, common(args)), BOOL]],
  ['ite', (args) => [[BOOL, common(args.slice(1)), common(args.slice(1))], common(args.slice(1))]],
  ['< <= > >=', (args) => [each(args, 2, numeric(args)), BOOL]],
  ['+ - *', (args) => [each(args, 1, numeric(args)), numeric(args)]],
  ['abs', (args) => [[numeric(args)], numeric(args)]],
  ['/', (args) => [each(args, 2, REAL), REAL]],
  ['div', (args) => [each(args, 2, INT), INT]],
  ['mod', () => [[INT, INT], INT]],
  ['to_real', ([arg]) => [[arg?.sort === REAL ? REAL : INT], REAL]],
  ['to_int', () => [[REAL], INT]],
  ['is_int', () => [[REAL], BOOL]],
  ['select', ([array]) => [[array?.sort, array?.sort.index], array?.sort.element]],
  ['store', ([array]) => [[array?.sort, array?.sort.index, array?.sort.element], array?.sort]],
];

export const BUILT_INS: ReadonlyMap<string, Signature> = new Map(
  FAMILIES.flatMap(([names, signature]) => names.split(' ').map((name): [string, Signature] => [name, signature])),
);

// An omission from these costs only a trusted step, whereas a wrong entry would be unsound.
const PREDICATE =
  /^(bv[us][lg][te]|fp\.(eq|[lg]t|[lg]eq|is[A-Z]\w+)|str\.(<=?|contains|prefixof|suffixof|in_re)|not|and|or|distinct|=>?|[<>]=?)$/;
const INTEGER = /^(str\.(len|indexof|to_int|to_code)|bv2nat|bv2int|ubv_to_int|rem)$/;

/** Z3 writes "a" as `(seq.unit (_ Char 97))`. */
function character([arg, extra]: Term[]): string | undefined {
  const code = Number(/^identifier \(symbol:_ symbol:Char numeral:(\d+)\)$/.exec(arg?.op ?? '')?.[1]);
  const isPlain = code >= 32 && code < 127 && !'"\\'.includes(String.fromCharCode(code));
  return isPlain && arg?.args.length === 0 && !extra ? String.fromCharCode(code) : undefined;
}

/** A built-in, or else a function of which nothing is assumed. */
export function applyOperator(terms: Terms, name: string, args: Term[]): Term {
  const literal = name === 'seq.unit' && character(args);
  if (literal) return terms.make(`string "${literal}"`, [], STRING);
  const signature = BUILT_INS.get(name);
  const [parameters = [], result] = signature?.(args) ?? [];
  const fitted = terms.fit(args, parameters);
  if (fitted && result) return terms.make(name, fitted, result);
  if (signature && args.every(({ sort }) => isScalar(sort)))
    malformed(`'${name}' is applied to (${args.map(({ sort }) => sort.name).join(' ')})`);
  const sort = PREDICATE.test(name) ? BOOL : INTEGER.test(name) ? INT : UNKNOWN;
  return terms.make(`foreign ${name}`, args, sort);
}
