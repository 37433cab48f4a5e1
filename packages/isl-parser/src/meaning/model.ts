import type { Declaration, Expression, Span } from '../ast.js';
import type { Clause } from '../clause-list.js';
import type { BuiltInName } from './built-ins.js';

/** A declared type with its names resolved. Records may refer to themselves. */
export type Type =
  | { kind: 'any' | 'string' | 'int' | 'decimal' | 'boolean' | 'timestamp' | 'duration' | 'null' }
  | { kind: 'literal'; value: string | number | boolean }
  /** Each member maps to the value that stands for it: its own name, unless it declares another. */
  | { kind: 'enum'; name?: string; members: Map<string, string | number> }
  | { kind: 'list'; element: Type; isSet: boolean }
  | { kind: 'map'; key: Type; value: Type }
  | { kind: 'optional'; inner: Type }
  | { kind: 'union'; options: Type[] }
  | { kind: 'refined'; base: Type; constraints: Constraint[]; flags: Set<Flag>; invariants: SpecClause[] }
  | RecordType;

export interface RecordType {
  kind: 'record';
  name?: string;
  isEntity: boolean;
  /** It may have fields that are not declared, because it extends an unknown type. */
  isOpen: boolean;
  /** Every record that it extends, directly or not. Their fields are in `fields` too. */
  ancestors: RecordType[];
  fields: Map<string, Field>;
  invariants: SpecClause[];
  lifecycles: Lifecycle[];
}

export type Flag = 'unique' | 'immutable' | 'secret' | 'computed' | 'defaulted';

export interface Field {
  name: string;
  type: Type;
  /** The type as written. */
  text: string;
  flags: Set<Flag>;
  default?: BoundExpression;
  span: Span;
}

export interface Constraint {
  text: string;
  /** The constraint as an expression about its subject. Absent if the constraint is not understood. */
  check?: BoundExpression;
}

export interface Lifecycle {
  /** Absent if no field can be told to hold the state. */
  field?: Field;
  transitions: { from: string; to: string }[];
  span: Span;
}

export interface Behavior {
  name: string;
  domain?: string;
  input: Type;
  success: Type;
  /** Where the type of the result is written. */
  successSpan?: Span;
  errors?: { codes: string[]; span: Span };
  span: Span;
}

export interface Variable {
  name: string;
  type: Type;
}

export type Query = 'exists' | 'lookup' | 'where' | 'count' | 'created';

/** What a name, a member, a call or an `is` stands for. */
export type Reference =
  | { kind: 'input' | 'result' | 'error' | 'logs' }
  | { kind: 'input-field'; field: Field }
  /** `rewound` is set inside `old`, where a row means the row with its id in the state before. */
  | { kind: 'variable'; variable: Variable; field?: Field; rewound?: RecordType }
  | { kind: 'value'; value: string | number }
  | { kind: 'constant'; value: BoundExpression }
  | { kind: 'outcome'; name: string }
  | { kind: 'instance'; type: Type }
  | { kind: 'rows'; entity: RecordType }
  /** A bare `User.email`. */
  | { kind: 'subject-field'; entity: RecordType; field: Field }
  | { kind: 'query'; query: Query; entity: RecordType; keys: { field: Field; value: Expression }[] }
  /** Without `field` the owner's type is not known; `otherwise` applies if the owner turns out not to be a record. */
  | { kind: 'field'; field?: Field; otherwise?: BuiltInName }
  /** A field of every item of a list. */
  | { kind: 'column'; field: Field }
  | { kind: 'built-in'; name: BuiltInName; args: Expression[] }
  | { kind: 'function'; name: string; args: Expression[] }
  | { kind: 'invalid'; problem: string };

export interface Meaning {
  type: Type;
  /** The value may hold, or be computed from, a field that is marked secret. */
  isSecret: boolean;
  reference?: Reference;
  /** On an `old` whose operand reads no state, and so is the same with it or without. */
  isTimeless?: boolean;
  /** What a quantifier or a `let` binds. */
  binds?: Variable;
}

/** An expression with the meaning of each of its nodes. */
export interface BoundExpression {
  expression: Expression;
  meanings: Map<Expression, Meaning>;
  /** `this`, in the invariants and constraints of a type. */
  subject?: Variable;
}

export interface SpecClause extends Clause {
  scope: { kind: 'domain' } | { kind: 'behavior'; behavior: Behavior } | { kind: 'type'; type: Type };
  /** Absent if the clause is informal. */
  bound?: BoundExpression;
}

/** A spec with all that it imports. */
export interface Spec {
  name: string;
  version: string;
  behaviors: Behavior[];
  entities: RecordType[];
  clauses: SpecClause[];
  /** All that is in force, as it was written: the root file's first. */
  declarations: Declaration[];
  /** What is imported under another name. */
  aliases: { name: string; alias: string; span: Span }[];
  /** The names of the fields that are marked `sensitive`, `secret` or `pii`. */
  secretFields: string[];
  sources: { file: string; text: string }[];
}
