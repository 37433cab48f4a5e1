import { type ClauseResult, createClauseResult, type SourceLocation } from '@isl-lang/evidence';
import { type Directive, directiveText } from '../contract/directives.js';
import type { Site, Unit } from '../ir/program.js';
import type { Doubt } from '../verify/findings.js';
import type { Lemma, Query } from '../verify/inquiry.js';
import type { Target, TargetKind } from '../verify/targets.js';
import type { Judgement } from './confirm.js';

export type Heading = Pick<
  ClauseResult,
  'clauseId' | 'type' | 'behavior' | 'outcome' | 'expression' | 'derived' | 'sourceLocation'
>;

const OF_DIRECTIVES: Record<string, [string, ClauseResult['type']]> = {
  ...{ requires: ['pre', 'precondition'], ensures: ['post', 'postcondition'], invariant: ['inv', 'invariant'] },
  ...{ decreases: ['decreases', 'termination'], safe: ['safety', 'safety'] },
};

const OF_CHECKS: Partial<Record<TargetKind, [string, ClauseResult['type'], string]>> = {
  safety: ['safety', 'safety', 'no division by zero, bad index, missing value or overflow that is an error'],
  'zero divisor': ['divisors', 'safety', 'no float is divided by zero'],
  callee: ['calls', 'safety', 'every call meets the requires of its callee'],
  termination: ['termination', 'termination', 'every call ends'],
};

export function locationOf({ file, line, column }: Site): SourceLocation {
  return { file, line, column };
}

export function directiveHeading(owner: string, directive: Directive): Heading {
  const { name, argument, site } = directive;
  const known = Object.hasOwn(OF_DIRECTIVES, name) ? OF_DIRECTIVES[name] : undefined;
  const [tag, type] = known ?? [name || 'directive', 'property'];
  const expression = known && argument && type !== 'termination' ? argument : directiveText(directive);
  return {
    clauseId: `${owner}_${tag}_${site.line}`,
    type,
    behavior: owner,
    expression,
    sourceLocation: locationOf(site),
  };
}

export function headingOf({ name, site }: Unit, { kind, directive }: Pick<Target, 'kind' | 'directive'>): Heading {
  const check = OF_CHECKS[kind];
  if (!check) return directiveHeading(name, directive as Directive);
  const [tag, type, expression] = check;
  return {
    clauseId: `${name}_${tag}`,
    type,
    behavior: name,
    expression,
    sourceLocation: locationOf(directive?.site ?? site),
  };
}

export function clauseOf(heading: Heading, judgement: Judgement): ClauseResult {
  return createClauseResult({ ...heading, ...judgement });
}

export function doubted({ category, reason, suggestion }: Doubt): Judgement {
  return { status: 'not_proven', unknownCategory: category, reason, suggestion };
}

export function provedBy(lemmas: readonly Lemma[], hasRequires: boolean): Judgement {
  const reason = `proved for all inputs${hasRequires ? ' that meet its requires' : ''}`;
  const unchecked = lemmas.find(({ answer }) => !answer.proofCheck)?.answer;
  if (unchecked)
    return { status: 'proven', basis: 'proved', reason: `${reason}, on the solver's word: ${unchecked.unchecked}` };
  const sum = (part: 'steps' | 'trusted'): number =>
    lemmas.reduce((total, { answer }) => total + (answer.proofCheck?.[part] ?? 0), 0);
  return { status: 'proven', basis: 'proved', reason, proofCheck: { steps: sum('steps'), trusted: sum('trusted') } };
}

export function queriesOf(lemmas: readonly Lemma[]): Query[] {
  return lemmas.map(({ question, answer: { status, script, proof } }) => ({ question, status, script, proof }));
}
