import {
  type BehaviorDeclaration,
  type ClauseNode,
  type Declaration,
  type FieldNode,
  printExpression,
  type Span,
  type Spec,
  type SpecClause,
  type TypeNode,
  type TypeNodeOf,
} from '@isl-lang/isl-parser';
import { effectOf } from '@isl-lang/isl-parser/internal';
import { formOf, namesIn } from './clause-form.js';
import { fingerprintOf, type Term } from './term.js';
import { constraintText, namesInShape, shapeOf } from './type-shape.js';

type Details = Partial<Term> & { form?: unknown };

/** Lists the terms of one declaration. `path` leads from it to a field, as in `input.lines<1>.amount`. */
class TermList {
  readonly terms: Term[] = [];

  constructor(
    private readonly owner: string,
    private readonly clauses: ReadonlyMap<Span, SpecClause>,
    private readonly isEntity = false,
  ) {}

  add(kind: string, text: string, span: Span, { form = text, ...details }: Details = {}): void {
    const { file, line, column } = span;
    const term = { kind, owner: this.owner, text, location: { file, line, column }, span, mentions: [], ...details };
    this.terms.push({ ...term, fingerprint: fingerprintOf(term, form) });
  }

  addClause({ type, outcome, span, expression }: ClauseNode, path?: string): void {
    const clause = this.clauses.get(span);
    if (!clause) return;
    const { text, form } = formOf(clause);
    const place = path === undefined ? {} : { ...this.inputAt(path), narrows: !this.isEntity };
    const details = { outcome, form: [path ?? '', form], mentions: namesIn(expression), ...place };
    this.add(type, path ? `${path} { ${text} }` : text, span, details);
  }

  addType(node: TypeNode, path: string): void {
    if (node.kind === 'named') for (const [at, arg] of node.args.entries()) this.addType(arg, `${path}<${at + 1}>`);
    else if (node.kind === 'optional') this.addType(node.inner, path);
    else if (node.kind === 'record') this.addRecord(node, path);
    else if (node.kind === 'constrained') this.addConstraints(node, path);
    else if (node.kind === 'union') {
      const options = node.options.map((option) => ({ option, shape: shapeOf(option) }));
      options.sort((a, b) => Number(a.shape > b.shape) - Number(a.shape < b.shape));
      for (const [at, { option }] of options.entries()) this.addType(option, `${path}|${at + 1}`);
    }
  }

  addField(path: string, node: Pick<FieldNode, 'type' | 'span'> & Partial<FieldNode>, declares?: string): void {
    const fallback = node.default ? ` = ${printExpression(node.default)}` : node.hasDefault ? ' = ...' : '';
    const mentions = [...namesInShape(node.type), ...namesIn(node.default), ...(node.name ? [`.${node.name}`] : [])];
    const details = { mentions, declares, ...this.inputAt(path) };
    this.add('field', `${path}: ${shapeOf(node.type)}${fallback}`, node.span, details);
    this.addType(node.type, path);
  }

  addBehavior({ input, success, errors, clauses }: BehaviorDeclaration): void {
    if (input) this.addField('input', { type: input, span: input.span });
    if (success) this.addField('result', { type: success, span: success.span });
    if (errors) this.add('error list', `errors { ${errors.codes.toSorted().join(', ')} }`, errors.span);
    for (const clause of clauses) this.addClause(clause);
  }

  private inputAt(path: string): Pick<Term, 'isInput'> {
    return { isInput: /^input\b/.test(path) };
  }

  private addRecord({ parents, fields, invariants, lifecycles }: TypeNodeOf<'record'>, path: string): void {
    const within = (name: string): string => (path ? `${path}.${name}` : name);
    for (const [at, parent] of parents.entries()) this.addType(parent, `${path}^${at + 1}`);
    // A record's own field takes the place of an inherited one.
    for (const field of fields) this.addField(within(field.name), field, parents[0] && `.${field.name}`);
    for (const clause of invariants) this.addClause(clause, path);
    for (const { field, transitions, span } of lifecycles) {
      const steps = [...new Set(transitions.map(({ from, to }) => `${from} -> ${to}`))].sort();
      this.add('lifecycle', `${within(field ?? 'lifecycle')} { ${steps.join(', ')} }`, span);
    }
  }

  private addConstraints({ base, constraints, invariants }: TypeNodeOf<'constrained'>, path: string): void {
    this.addType(base, path);
    for (const clause of invariants) this.addClause(clause, path);
    for (const constraint of constraints) {
      const effect = effectOf(constraint);
      if (effect !== 'narrows' && effect !== 'marks') continue;
      this.add('constraint', `${path} { ${constraintText(constraint)} }`.trimStart(), constraint.span, {
        mentions: namesIn(constraint.value),
        narrows: effect === 'narrows' && !this.isEntity,
        ...this.inputAt(path),
      });
    }
  }
}

function termsOfDeclaration(node: Declaration, owner: string, clauses: ReadonlyMap<Span, SpecClause>): Term[] {
  const { name, span } = node;
  const list = new TermList(owner, clauses, node.kind === 'entity');
  if (node.kind === 'constant') {
    const text = node.value ? `const ${name} = ${printExpression(node.value)}` : `const ${name}`;
    list.add('declaration', text, span, { declares: name, mentions: namesIn(node.value) });
    return list.terms;
  }
  const head = `${node.kind} ${name}${node.parameters.length > 0 ? `<${node.parameters.join(', ')}>` : ''}`;
  if (node.kind === 'behavior') {
    list.add('behavior', head, span);
    list.addBehavior(node);
  } else {
    list.add('declaration', `${head} ${shapeOf(node.type)}`, span, {
      declares: name,
      mentions: namesInShape(node.type),
    });
    list.addType(node.type, '');
  }
  return list.terms;
}

/** All that a spec says, with its imports, in pieces that do not depend on layout, order or file. */
export function termsOf(spec: Spec): Term[] {
  const clauses = new Map(spec.clauses.map((clause) => [clause.span, clause]));
  const domain = new TermList('', clauses);
  for (const clause of spec.clauses) if (clause.scope.kind === 'domain') domain.addClause(clause);
  for (const { name, alias, span } of spec.aliases)
    domain.add('alias', `${name} as ${alias}`, span, { declares: alias, mentions: [name] });
  const uses = new Map<string, number>();
  const declared = spec.declarations.flatMap((node: Declaration): Term[] => {
    // Of two declarations with one name, the one in the importing file comes first and hides the other.
    const key = `${node.kind === 'behavior'} ${node.name}`;
    const count = (uses.get(key) ?? 0) + 1;
    uses.set(key, count);
    return termsOfDeclaration(node, count > 1 ? `${node.name} (${count})` : node.name, clauses).map((term) => ({
      ...term,
      isInput: node.kind === 'behavior' && term.isInput,
    }));
  });
  return [...declared, ...domain.terms];
}
