import type { Expression } from '../ast.js';
import { type Diagnostic, type DiagnosticCode, diagnostic } from '../diagnostics.js';
import type { Behavior, BoundExpression, Meaning, RecordType, Type, Variable } from './model.js';
import { ANY } from './type-tools.js';

/** What one file can name. */
export interface Names {
  type(name: string): Type | undefined;
  constant(name: string): BoundExpression | undefined;
  /** The value of a member of any enum in reach, unless enums disagree on it. */
  enumMember(name: string): string | number | undefined;
  all(): string[];
  functions: ReadonlySet<string>;
}

export interface Local {
  variable: Variable;
  /** Its fields are in scope by their bare names. */
  isImplicit: boolean;
  isSecret: boolean;
  /** It comes from the result or from the state after the call, so `old` cannot take it as it is. */
  isPresent: boolean;
}

/** What the operand of the enclosing `old` turned out to read. */
export interface OldUse {
  readsState: boolean;
  readsPresent: boolean;
}

/** The scope at one node of an expression. */
export interface Binder {
  names: Names;
  behavior?: Behavior;
  isPrecondition: boolean;
  locals: Local[];
  old?: OldUse;
  meanings: Map<Expression, Meaning>;
  diagnostics: Diagnostic[];
}

export function meaningOf(type: Type, rest: Partial<Meaning> = {}): Meaning {
  return { type, isSecret: false, ...rest };
}

/** Warns, and makes the node unknown when it is evaluated. */
export function invalid(binder: Binder, code: DiagnosticCode, problem: string, { span }: Expression): Meaning {
  binder.diagnostics.push(diagnostic(code, problem, span));
  return meaningOf(ANY, { reference: { kind: 'invalid', problem } });
}

export function asEntity(type: Type | undefined): RecordType | undefined {
  return type?.kind === 'record' && type.isEntity ? type : undefined;
}
