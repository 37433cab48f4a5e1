import type { Belnap, JsonObject } from '@isl-lang/evidence';
import type { Expressions } from '@isl-lang/tristate-eval/internal';
import { type Demand, fit, holdsTag } from './arguments.js';
import type { Rule, ToolRules } from './rules.js';

export interface Decision {
  belnap: Belnap;
  /** The rules that it rests on. */
  expression: string;
  reason: string;
  suggestion?: string;
}

interface Answer {
  text: string;
  truth?: boolean;
  unknown?: string;
}

const MAX_NAMED_FAULTS = 5;

export function allowedText({ allow }: ToolRules): string {
  return allow.map(({ text }) => (allow.length > 1 ? `(${text})` : text)).join(' and ') || 'true';
}

/** Allowed and forbidden are two sources of evidence, and only the first without the second is T. */
export function decide(rules: ToolRules, tool: string, args: JsonObject, expressions: Expressions): Decision {
  const allowed = allowedText(rules);
  const { faults, demands } = fit(args, rules.args, 'args');
  const named = holdsTag(args) ? ['an argument has the reserved key $isl'] : faults.slice(0, MAX_NAMED_FAULTS);
  if (named.length > 0)
    return {
      belnap: 'N',
      expression: allowed,
      reason: named.join('; '),
      suggestion: "correct the arguments, or give their types in the policy's args, where T? may be missing",
    };

  const call = { v: 1, behavior: rules.behavior.name, input: rules.inputOf(tool, args) } as const;
  const answer = ({ text, bound, subject, options }: Rule & Partial<Demand>): Answer => {
    if (options) return { text, truth: options.some((all) => all.every((each) => answer(each).truth)) };
    const { value, unknown } = bound
      ? expressions.evaluate(bound, call, subject)
      : { value: null, unknown: 'it is informal' };
    return typeof value === 'boolean'
      ? { text, truth: value }
      : { text, unknown: unknown ?? 'it is neither true nor false' };
  };
  const [allows, forbids] = [[...demands, ...rules.allow].map(answer), rules.forbid.map(answer)];
  const [refusal, ban] = [allows.find(({ truth }) => truth === false), forbids.find(({ truth }) => truth)];
  const [openAllow, openForbid] = [allows, forbids].map((answers) => answers.find(({ unknown }) => unknown));
  if (ban && !refusal && !openAllow)
    return {
      belnap: 'B',
      expression: `allow: ${allowed}; forbid: ${ban.text}`,
      reason: 'the call is both allowed and forbidden',
      suggestion: "do not make it; to settle the policy, narrow 'allow' or 'forbid'",
    };
  if (ban) return { belnap: 'F', expression: ban.text, reason: 'the call is forbidden' };
  if (refusal) return { belnap: 'F', expression: refusal.text, reason: 'the call is not allowed' };
  const open = openAllow ?? openForbid;
  if (!open) return { belnap: 'T', expression: allowed, reason: 'the call is allowed, and not forbidden' };
  return {
    belnap: 'N',
    expression: open.text,
    reason: `this rule cannot be decided: ${open.unknown}`,
    suggestion: 'a rule has to be formal, and can read only the arguments',
  };
}
