import type { Operator } from './operators.js';
import type { Scalar, Type } from './types.js';

/** `start` and `end` are offsets into the file's text, and `line` and `column` count from 1. */
export interface Site {
  file: string;
  start: number;
  end: number;
  line: number;
  column: number;
  /** The source between the offsets. That of a comment has its markers. */
  text: string;
}

/** Told apart by identity, so two may have one name. It keeps the shape of its type. */
export interface Variable {
  readonly name: string;
  readonly type: Type;
}

export type Fault =
  'division by zero' | 'bad index' | 'overflow' | 'bad shift' | 'missing value' | 'bad argument' | 'failed assertion';

/** What the language does where an operation is not defined. */
export type Effect =
  /** It ends the call, with an exception or a panic. */
  | 'traps'
  /** It is a bug, and the program goes on in a way that is not modelled, as after reading past an array in JavaScript. */
  | 'continues'
  /** It need be no bug, but it is not modelled. Nothing is proved unless this cannot happen. */
  | 'unmodelled';

export interface Check {
  site: Site;
  effect: Effect;
}

/** Changes no variable, and is evaluated from left to right. Made by `build.ts`, which checks the types. */
export type Expr = { readonly type: Type } & (
  | { kind: 'literal'; value: Scalar | null | undefined }
  | { kind: 'read'; variable: Variable }
  | { kind: 'operation'; operator: Operator; args: readonly Expr[]; check?: Check }
  | { kind: 'and' | 'or'; left: Expr; right: Expr }
  | { kind: 'conditional'; condition: Expr; whenTrue: Expr; whenFalse: Expr }
  | { kind: 'let'; variable: Variable; value: Expr; body: Expr }
  /** `value` is evaluated after the check that `condition` holds. */
  | { kind: 'guard'; condition: Expr; fault: Fault; check: Check; value: Expr }
  | { kind: 'array'; items: readonly Expr[] }
  | { kind: 'record'; fields: ReadonlyMap<string, Expr> }
  | { kind: 'field'; record: Expr; name: string }
  | { kind: 'call'; callee: Unit; args: readonly Expr[]; site: Site }
  | Quantifier
);

/** Over the ints `from <= index < to`. A sum adds from left to right, starting at zero. */
export interface Quantifier {
  kind: 'quantifier';
  operator: 'all' | 'any' | 'sum';
  index: Variable;
  from: Expr;
  to: Expr;
  /** Binds the item at `index`, and keeps the range inside the array. */
  items?: { variable: Variable; of: Expr };
  body: Expr;
  site: Site;
  /** In a contract, one item decides `all` or `any` even if the body has no value for another. */
  isLenient?: boolean;
}

export type ExprOf<Kind extends Expr['kind']> = Expr & { kind: Kind };

/** Told apart by identity. */
export type Label = object;

export type Statement =
  /**
   * Arrays and records are values here. Where the language changes one in place, the front end assigns the changed
   * copy and sets `inPlace`, and the function is refused unless nothing else can see that object.
   */
  | { kind: 'assign'; variable: Variable; value: Expr; inPlace?: Site }
  | { kind: 'evaluate'; value: Expr }
  | { kind: 'if'; condition: Expr; whenTrue: Block; whenFalse: Block }
  | { kind: 'block'; label: Label; body: Block }
  | { kind: 'break' | 'continue'; label: Label }
  | { kind: 'return'; value: Expr }
  /** A rejection. `code` is the error code that a recorded call would have, if that is certain. */
  | { kind: 'throw'; exception: string; code?: string; site: Site; names?: ErrorNames }
  | Loop;

/** What the names in the text of an error mean, where its value is not modelled and `isl diff` goes by that text. */
export interface ErrorNames {
  locals: ReadonlyMap<string, Expr>;
  /** Names of the top level that it uses without spelling them, as through a macro. */
  hidden: readonly string[];
  /** Of their types, and of all else that decides its value. */
  digest: string;
}

export type Block = readonly Statement[];

/** `while (condition) { body; step }`, where `continue` goes to `step`. Invariants hold before each test of `condition`. */
export interface Loop {
  kind: 'loop';
  label: Label;
  condition: Expr;
  body: Block;
  step: Block;
  /** Its first line, without the body. */
  site: Site;
  /** Those above it, and those first in its body. */
  comments: readonly Site[];
  /** What the names of locals and parameters mean in its directives. Only variables that are assigned by then. */
  names: ReadonlyMap<string, Expr>;
  /** Likely invariants of a loop that stands for a built-in. Like any guess, one counts only once it is proved. */
  hints?: readonly Expr[];
}

export interface Procedure {
  /** In the order of the call. A default value is applied by the body. */
  parameters: readonly Variable[];
  result: Type;
  /** Every path ends in `return` or `throw`, and reads only variables that it has assigned. */
  body: Block;
  /** What names mean in its contract: each parameter, or the parts of one that is destructured. */
  names: ReadonlyMap<string, Expr>;
  /** What any other name in its directives means: a constant, or a function. It may be dotted, as in `Plan.FREE`. */
  resolve(name: string): Expr | Unit | undefined;
}

/** What a function's directives depend on, whether or not its body is in the subset. */
export interface Outline {
  /** The source of each parameter. */
  parameters: readonly string[];
  /** The names that they bind. */
  names: readonly string[];
  /** Throws `Unsupported`. */
  types(): Type[];
  resolve: Procedure['resolve'];
}

/** One function of a source file, whether or not it is in the subset. */
export interface Unit {
  /** Bare: a method's has no class. */
  name: string;
  /** Tells it from the file's other functions, as in `Fees.flat`. */
  qualifiedName: string;
  /** All of it, without the comments above it. */
  site: Site;
  /** Those above it, and those first in its body that belong to no loop. */
  comments: readonly Site[];
  /** Always gives the same object, or throws `Unsupported`. It may be called while a caller is being lowered. */
  lower(): Procedure;
  /** For the lock. Without it, a body that enters or leaves the subset breaks the function's seal. */
  outline?(): Outline;
  /** What a parameter is if a call leaves it out, where the body does not see to that. Throws `Unsupported`. */
  defaultOf?(at: number): Expr | undefined;
  /** Whether it may return an object that it gave a type with fewer fields. It is lowered. */
  mayReturnMore?(): boolean;
  /** Why its real values may differ from those of a later version, although their models are equal. Both are lowered. */
  unlike?(later: Unit): string | undefined;
}
