import { createError, type Json, type JsonObject, type PipelineError } from '@isl-lang/evidence';
import { isJsonObject } from '@isl-lang/evidence/internal/values';
import { MAX_DEPTH, nestsTooDeeply } from '../nesting.js';

export type Tool = JsonObject & { name: string };

export interface ToolList {
  tools: Tool[];
  /** What the server tells the agent about itself. */
  instructions?: string;
  /** The reply is one page, and more follow. */
  isPartial?: boolean;
}

const isTool = (value: Json): value is Tool => isJsonObject(value) && typeof value.name === 'string';

/** Reads a parsed `tools/list` reply: its result, that in its JSON-RPC envelope, or only the array of tools. */
export function readTools(reply: unknown): ToolList | PipelineError {
  const refuse = (fault: string): PipelineError =>
    createError('config_error', `this is not a list of MCP tools: ${fault}`, {
      suggestion: 'give the reply to tools/list, such as { "tools": [{ "name": … }] }',
    });
  if (nestsTooDeeply(reply)) return refuse(`it nests deeper than ${MAX_DEPTH} levels`);
  const outer = isJsonObject(reply) ? reply : { tools: reply as Json };
  if ('result' in outer && 'tools' in outer) return refuse("it has both 'result' and 'tools'");
  const { tools, instructions, nextCursor } = isJsonObject(outer.result) ? outer.result : outer;
  if (!Array.isArray(tools))
    return refuse('error' in outer ? 'the server replied with an error' : "it has no array of 'tools'");
  if (!tools.every(isTool)) return refuse(`entry ${tools.findIndex((tool) => !isTool(tool)) + 1} has no 'name'`);
  return {
    tools,
    ...(typeof instructions === 'string' && { instructions }),
    ...(typeof nextCursor === 'string' && { isPartial: true }),
  };
}
