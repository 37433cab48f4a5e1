import type { JsonObject } from '@isl-lang/evidence';
import type { Behavior, BoundExpression, Spec, Type } from '@isl-lang/isl-parser';

export interface Rule {
  /** As its author wrote it. */
  text: string;
  /** Absent if it is prose. */
  bound?: BoundExpression;
}

/** All that decides the calls of one tool. */
export interface ToolRules {
  /** Absent if they apply to every tool. */
  tool?: string;
  spec: Spec;
  behavior: Behavior;
  args: Type;
  /** All of these have to hold. */
  allow: Rule[];
  forbid: Rule[];
  /** The input of `behavior` that stands for a call. */
  inputOf(tool: string, args: JsonObject): JsonObject;
}

/** `TransferFunds` also governs `transferFunds`, `transfer_funds` and `transfer-funds`. */
function toolNamesFor(behavior: string): string[] {
  const snake = behavior.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, '_').toLowerCase();
  const camel = behavior.replace(/^./u, (first) => first.toLowerCase());
  return [...new Set([behavior, camel, snake, snake.replaceAll('_', '-')])];
}

/** Each behavior is a tool, and its preconditions are what is allowed. */
export function rulesOfSpec(spec: Spec): ToolRules[] {
  return spec.behaviors.flatMap((behavior) => {
    const allow = spec.clauses.filter(
      ({ type, scope }) => type === 'precondition' && scope.kind === 'behavior' && scope.behavior === behavior,
    );
    const rules = { spec, behavior, args: behavior.input, allow, forbid: [] };
    return toolNamesFor(behavior.name).map((tool) => ({
      ...rules,
      tool,
      inputOf: (_: string, args: JsonObject): JsonObject => args,
    }));
  });
}
