import {
  buildResult,
  type ClauseResult,
  createClauseResult,
  createError,
  type JsonObject,
  type PipelineError,
  Redactor,
  type VerificationResult,
  type Warning,
} from '@isl-lang/evidence';
import { isJsonObject } from '@isl-lang/evidence/internal/values';
import type { Spec, SpecReading } from '@isl-lang/isl-parser';
import { closestName, secretsOf } from '@isl-lang/isl-parser/internal';
import type { Solver } from '@isl-lang/smt-bridge';
import { Expressions } from '@isl-lang/tristate-eval/internal';
import { MAX_DEPTH, nestsTooDeeply } from '../nesting.js';
import { compilePolicy } from './compile-policy.js';
import { type Decision, decide } from './decide.js';
import { policySchema } from './policy.js';
import { rulesOfSpec, type ToolRules } from './rules.js';

export interface FirewallReading {
  /** Absent if the policy has an error. */
  firewall?: Firewall;
  errors: PipelineError[];
  warnings: Warning[];
}

const STATUS = { T: 'proven', F: 'violated', B: 'violated', N: 'not_proven' } as const;
const MAX_SHOWN_NAME = 128;

function undecided(reason: string, suggestion: string): Decision {
  return { belnap: 'N', expression: 'the call is allowed, and not forbidden', reason, suggestion };
}

/** Decides tool calls. It is compiled once, and keeps nothing from one call to the next. */
export class Firewall {
  private readonly evaluators = new Map<Spec, Expressions>();

  private constructor(private readonly rules: readonly ToolRules[]) {}

  /** `policy` is parsed JSON. */
  static fromPolicy(policy: unknown): FirewallReading {
    const { data, error } = policySchema.safeParse(policy);
    const { rules, faults } = data
      ? compilePolicy(data)
      : { rules: [], faults: error.issues.map(({ path, message }) => ({ key: path.join('.'), message })) };
    const errors = faults.map(({ key, message }) =>
      createError('config_error', `${key ? `${key} in the policy` : 'the policy'}: ${message}`),
    );
    return errors.length > 0 ? { errors, warnings: [] } : { firewall: new Firewall(rules), errors, warnings: [] };
  }

  /** Each behavior is a tool, and its input types and preconditions are what is allowed. */
  static fromSpec({ spec, diagnostics }: Pick<SpecReading, 'spec' | 'diagnostics'>): FirewallReading {
    const [errors, warnings]: [PipelineError[], Warning[]] = [[], []];
    for (const { severity, code, message, span } of diagnostics) {
      const location = { file: span.file, line: span.line, column: span.column };
      // A type that is not known would let any value through.
      if (severity === 'error' || code === 'unknown-type')
        errors.push(createError('spec_error', message, { location }));
      else warnings.push({ code, message, location });
    }
    return { errors, warnings, ...(spec && errors.length === 0 && { firewall: new Firewall(rulesOfSpec(spec)) }) };
  }

  /** `decide` as a whole result, for the output formats. */
  resultOf(action: unknown, warnings: readonly Warning[] = []): VerificationResult {
    const clause = this.decide(action);
    const verdictReason = `the call ${clause.belnap === 'T' ? 'may be made' : 'is blocked'} (${clause.belnap})`;
    return { ...buildResult({ clauses: [clause], warnings }), verdictReason };
  }

  /** `action` is `{ tool, args }` as parsed JSON. Only a clause whose `belnap` is `T` lets the call pass. */
  decide(action: unknown): ClauseResult {
    const { tool, args = {}, ...others } = isJsonObject(action) ? action : ({} as JsonObject);
    // Arguments under another key, such as MCP's `arguments`, would otherwise go unread.
    const isAction = typeof tool === 'string' && isJsonObject(args) && Object.keys(others).length === 0;
    const { belnap, ...decision } = isAction
      ? this.judge(tool, args)
      : undecided('this is not a tool call', 'give { "tool": NAME, "args": { … } }, and no other key');
    const behavior = typeof tool === 'string' ? tool.slice(0, MAX_SHOWN_NAME) : 'unnamed';
    const clause = createClauseResult({
      clauseId: `${behavior}_policy`,
      type: 'policy',
      behavior,
      status: STATUS[belnap],
      ...decision,
    });
    if (belnap === 'T') return { ...clause, basis: 'observed' };
    if (belnap === 'N') return { ...clause, unknownCategory: 'missing_data' };
    const redactor = new Redactor(secretsOf([...this.evaluators.keys()]));
    redactor.learn(args);
    return { ...clause, belnap, counterexample: { input: redactor.value(args), confirmed: false } };
  }

  /** Asks the solver for calls that are both allowed and forbidden. */
  async overlaps(solver: Solver): Promise<ClauseResult[]> {
    const { overlapsOf } = await import('./overlaps.js');
    const clauses: ClauseResult[] = [];
    for (const rules of this.rules)
      clauses.push(...(await overlapsOf(rules, solver, (tool, args) => this.judge(tool, args).belnap)));
    if (clauses.length > 0) return clauses;
    const heading = {
      clauseId: 'all_overlap',
      type: 'policy',
      behavior: 'every tool',
      expression: 'no call is both allowed and forbidden',
    } as const;
    return [
      createClauseResult({ ...heading, status: 'proven', basis: 'inspected', reason: 'no rule forbids anything' }),
    ];
  }

  private judge(tool: string, args: JsonObject): Decision {
    const [rules, rival] = this.rules.filter((each) => (each.tool ?? tool) === tool);
    if (!rules) {
      const closest = closestName(
        tool.slice(0, MAX_SHOWN_NAME),
        this.rules.flatMap((each) => each.tool ?? []),
      );
      return undecided(
        'the policy does not know this tool',
        closest ? `did you mean ${closest}?` : 'add it to the policy',
      );
    }
    if (rival) return undecided('more than one behavior has the name of this tool', 'rename one of them');
    if (nestsTooDeeply(args)) return undecided(`the arguments nest deeper than ${MAX_DEPTH} levels`, 'flatten them');
    const expressions = this.evaluators.get(rules.spec) ?? new Expressions([rules.spec]);
    this.evaluators.set(rules.spec, expressions);
    return decide(rules, tool, args, expressions);
  }
}
