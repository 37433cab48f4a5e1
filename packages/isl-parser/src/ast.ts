/** `start` and `end` are offsets into the text; `line` and `column` count from 1. */
export interface Span {
  file?: string;
  start: number;
  end: number;
  line: number;
  column: number;
}

interface Node {
  span: Span;
}

export type LogicOperator = 'iff' | 'implies' | 'or' | 'xor' | 'and';
export type ComparisonOperator = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type ArithmeticOperator = '+' | '-' | '*' | '/' | '%';
export type BinaryOperator = LogicOperator | ComparisonOperator | ArithmeticOperator | 'in' | '??';
export type QuantifierOperator = 'all' | 'any' | 'none' | 'count' | 'sum' | 'filter' | 'map' | 'find';

export interface Argument extends Node {
  name?: string;
  value: Expression;
}

export type Expression = Node &
  (
    | { kind: 'literal'; value: null | boolean | string }
    /** `text` is a plain decimal, perhaps with an exponent, so that no digit is lost. */
    | { kind: 'number'; text: string }
    | { kind: 'duration'; text: string; unitMs: number }
    | { kind: 'regex'; pattern: string; flags: string }
    | { kind: 'list'; items: Expression[] }
    | { kind: 'object'; fields: (Argument & { name: string })[] }
    | { kind: 'name'; name: string }
    | { kind: 'member'; object: Expression; name: string; optional: boolean }
    | { kind: 'index'; object: Expression; index: Expression }
    /** `receiver` is the `x` of `x.name(...)`. */
    | { kind: 'call'; receiver?: Expression; name: string; args: Argument[] }
    | { kind: 'unary'; operator: 'not' | '-'; operand: Expression }
    | { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression }
    | { kind: 'conditional'; condition: Expression; whenTrue: Expression; whenFalse: Expression }
    /** Without a `variable`, the fields of each item are in scope by their bare names. */
    | { kind: 'quantifier'; operator: QuantifierOperator; variable?: string; collection: Expression; body: Expression }
    | { kind: 'let'; variable: string; value: Expression; body: Expression }
    | { kind: 'old'; operand: Expression }
    /** `name` is a type, an enum member or an outcome. */
    | { kind: 'is'; operand: Expression; name: string }
  );

export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

export interface ClauseNode extends Node {
  type: 'precondition' | 'postcondition' | 'invariant';
  /** For a postcondition: `success`, `failure`, `any_error`, `always` or an error code. */
  outcome?: string;
  /** As written, on one line, after the headers of the blocks around it. */
  text: string;
  /** Absent if the clause is informal. Includes the guards of the blocks around it. */
  expression?: Expression;
  /** The part of `expression` that stands on the clause's own line. */
  core?: Expression;
  /** Why the clause is informal. */
  problem?: string;
}

/** One `name: value` or bare `name`, from `{ ... }` or `[ ... ]` after a type. */
export interface ConstraintNode extends Node {
  name: string;
  value?: Expression;
  text: string;
}

export interface FieldNode extends Node {
  name: string;
  type: TypeNode;
  /** The type as written. */
  text: string;
  default?: Expression;
  hasDefault: boolean;
}

export interface EnumMemberNode extends Node {
  name: string;
  value?: Expression;
}

export interface LifecycleNode extends Node {
  field?: string;
  transitions: (Node & { from: string; to: string })[];
}

export type TypeNode = Node &
  (
    | { kind: 'named'; name: string; args: TypeNode[] }
    | {
        kind: 'record';
        parents: TypeNode[];
        fields: FieldNode[];
        invariants: ClauseNode[];
        lifecycles: LifecycleNode[];
      }
    | { kind: 'enum'; members: EnumMemberNode[] }
    | { kind: 'literal'; value: Expression }
    | { kind: 'optional'; inner: TypeNode }
    | { kind: 'union'; options: TypeNode[] }
    | { kind: 'constrained'; base: TypeNode; constraints: ConstraintNode[]; invariants: ClauseNode[] }
  );

export type TypeNodeOf<Kind extends TypeNode['kind']> = Extract<TypeNode, { kind: Kind }>;

export interface TypeDeclaration extends Node {
  kind: 'type' | 'entity';
  name: string;
  parameters: string[];
  type: TypeNode;
}

export interface BehaviorDeclaration extends Node {
  kind: 'behavior';
  name: string;
  domain?: string;
  parameters: string[];
  input?: TypeNode;
  success?: TypeNode;
  errors?: Node & { codes: string[] };
  clauses: ClauseNode[];
}

export interface ConstantDeclaration extends Node {
  kind: 'constant';
  name: string;
  value?: Expression;
}

export type Declaration = TypeDeclaration | BehaviorDeclaration | ConstantDeclaration;

export interface ImportNode extends Node {
  from: string;
  /** Absent if the whole file is imported. */
  names?: (Node & { name: string; alias: string })[];
}

/** One line of a scenario: `variable = value`, `input: value`, or an expression alone. */
export interface ScenarioLine extends Node {
  section: 'given' | 'when' | 'then';
  text: string;
  variable?: string;
  input?: string;
  /** Absent if the line is prose. */
  expression?: Expression;
}

export interface ScenarioNode extends Node {
  name: string;
  /** The name after `scenarios`. */
  behavior?: string;
  lines: ScenarioLine[];
}

export interface SourceFile extends Node {
  domain?: string;
  version?: string;
  imports: ImportNode[];
  declarations: Declaration[];
  /** The domain's invariants, and the clauses found in blocks that are not checked. */
  invariants: ClauseNode[];
  uncheckedBlocks: (Node & { name: string })[];
  scenarios: ScenarioNode[];
}
