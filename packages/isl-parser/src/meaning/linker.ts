import type { ClauseNode, Declaration, Expression } from '../ast.js';
import type { Clause } from '../clause-list.js';
import type { Diagnostic } from '../diagnostics.js';
import { parseExpression } from '../parse.js';
import { bind } from './bind.js';
import { bindCondition } from './bind-operators.js';
import type { Binder, Names } from './binder.js';
import type { Behavior, BoundExpression, Field, RecordType, SpecClause, Type } from './model.js';
import type { Module } from './modules.js';
import { notePlace } from './places.js';
import { isMarkedSecret } from './type-tools.js';

/** Where a type or an expression is written. */
export interface Site {
  module: Module;
  names: Names;
  /** The type parameters in scope, which stand for any type. */
  parameters: string[];
}

/**
 * What linking has found so far. Work is queued in phases, because records may refer to one another in any order:
 * all fields first, then inherited fields, and expressions only once every type they can meet is whole.
 */
export class Linker {
  readonly types = new Map<Declaration, Type | 'resolving'>();
  readonly constants = new Map<Declaration, BoundExpression | undefined>();
  readonly entities: RecordType[] = [];
  readonly enums: Extract<Type, { kind: 'enum' }>[] = [];
  readonly fields: Field[] = [];
  readonly clauses: SpecClause[] = [];
  readonly parents = new Map<RecordType, Type[]>();
  readonly sites = new Map<Module, Site>();
  readonly queues = {
    fields: [] as (() => void)[],
    inheritance: [] as (() => void)[],
    expressions: [] as (() => void)[],
  };
  /** How many declarations are being resolved inside one another. */
  depth = 0;

  constructor(
    readonly diagnostics: Diagnostic[],
    readonly functions: ReadonlySet<string>,
  ) {}

  finishTypes(): void {
    const { fields, inheritance } = this.queues;
    for (let work = fields.pop() ?? inheritance.pop(); work; work = fields.pop() ?? inheritance.pop()) work();
  }

  finish(): void {
    this.finishTypes();
    // Binding may reach a type that nothing else did, and so lengthen the queue.
    for (const work of this.queues.expressions) work();
    this.queues.expressions = [];
  }

  bindValue(expression: Expression, { names }: Site, expected?: Type): BoundExpression {
    const binder: Binder = {
      names,
      isPrecondition: false,
      locals: [],
      meanings: new Map(),
      diagnostics: this.diagnostics,
    };
    bind(binder, expression, expected);
    return { expression, meanings: binder.meanings };
  }

  bindClaim(
    expression: Expression,
    { names }: Site,
    about: { type?: Type; behavior?: Behavior; isPrecondition?: boolean },
  ): BoundExpression {
    const { type, behavior, isPrecondition = false } = about;
    const subject = type && { name: 'this', type };
    const locals = subject
      ? [{ variable: subject, isImplicit: true, isSecret: isMarkedSecret(subject.type), isPresent: true }]
      : [];
    const binder: Binder = {
      names,
      behavior,
      isPrecondition,
      locals,
      meanings: new Map(),
      diagnostics: this.diagnostics,
    };
    bindCondition(binder, expression);
    return { expression, meanings: binder.meanings, subject };
  }

  /** Binds an expression that is no part of the spec, after linking has ended. */
  bindLate(
    expression: Expression | undefined,
    bindHere: (written: Expression) => BoundExpression,
  ): BoundExpression | undefined {
    const bound = expression && bindHere(expression);
    this.finish();
    return [...(bound?.meanings.values() ?? [])].some(({ reference }) => reference?.kind === 'invalid')
      ? undefined
      : bound;
  }

  addClauses(nodes: ClauseNode[], scope: SpecClause['scope'], site: Site): SpecClause[] {
    return nodes.map((node: ClauseNode): SpecClause => {
      const clause: SpecClause = { ...(site.module.clauses.get(node) as Clause), scope };
      const { expression } = node;
      this.clauses.push(clause);
      if (expression) {
        this.queues.expressions.push((): void => {
          const about = scope.kind === 'domain' ? {} : scope;
          const bindHere = (written: Expression): BoundExpression =>
            this.bindClaim(written, site, { ...about, isPrecondition: node.type === 'precondition' });
          clause.bound = bindHere(expression);
          const read = (text: string): BoundExpression | undefined =>
            this.bindLate(parseExpression(text).expression, bindHere);
          notePlace(node.span, { scope, type: node.type, outcome: node.outcome, current: clause.bound, read });
        });
      }
      return clause;
    });
  }
}
