import { type Belnap, type ClauseResult, createClauseResult, type JsonObject } from '@isl-lang/evidence';
import { isJsonObject } from '@isl-lang/evidence/internal/values';
import type { Solver } from '@isl-lang/smt-bridge';
import { canInputsMeet, findInputs } from '@isl-lang/smt-bridge/internal';
import { allowedText } from './decide.js';
import type { ToolRules } from './rules.js';

const PROPOSALS = 4;
/** A call that lacks an argument is N, whichever rule reads it. */
const REQUIRED_DEPTH = 5;

/** One clause for each forbid rule: that no call which it forbids is also allowed. `judge` confirms a witness. */
export async function overlapsOf(
  rules: ToolRules,
  solver: Solver,
  judge: (tool: string, args: JsonObject) => Belnap,
): Promise<ClauseResult[]> {
  const clauses: ClauseResult[] = [];
  const behavior = rules.tool ?? 'every tool';
  for (const [at, forbid] of rules.forbid.entries()) {
    const expression = `allow: ${allowedText(rules)}; forbid: ${forbid.text}`;
    const heading = {
      clauseId: `${rules.tool ?? 'all'}_overlap_${at + 1}`,
      type: 'policy',
      behavior,
      expression,
    } as const;
    const goal = {
      holds: [...rules.allow, forbid].flatMap(({ bound }) => bound ?? []),
      fails: [],
      requiredDepth: REQUIRED_DEPTH,
    };
    const answer = await canInputsMeet(rules.behavior, goal, solver);
    if (answer.status === 'unsat') {
      const reason = 'no call is both allowed and forbidden';
      clauses.push(createClauseResult({ ...heading, status: 'proven', basis: 'proved', reason }));
      continue;
    }
    const proposals = answer.status === 'sat' ? await findInputs(rules.behavior, goal, PROPOSALS, solver) : [];
    const witness = proposals
      .filter(isJsonObject)
      .map(({ tool, args }) => ({ tool: rules.tool ?? String(tool ?? 'any'), args: isJsonObject(args) ? args : {} }))
      .find(({ tool, args }) => judge(tool, args) === 'B');
    if (witness) {
      const [reason, suggestion] = [
        'a call is both allowed and forbidden',
        "narrow 'allow' or 'forbid'; until then such a call is blocked",
      ];
      const counterexample = { input: witness, confirmed: false };
      clauses.push({
        ...createClauseResult({ ...heading, status: 'violated', reason, suggestion, counterexample }),
        belnap: 'B',
      });
      continue;
    }
    const doubt =
      answer.status === 'unknown'
        ? { unknownCategory: answer.category, reason: answer.reason, suggestion: answer.suggestion }
        : ({
            unknownCategory: 'unsupported_expr',
            reason: 'the solver found no call in both, but does not follow all of these rules',
            suggestion: 'simplify them, or compare them yourself; a call in both is blocked in any case',
          } as const);
    clauses.push(createClauseResult({ ...heading, status: 'not_proven', ...doubt }));
  }
  return clauses;
}
