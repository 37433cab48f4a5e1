import type { JsonObject } from '@isl-lang/evidence';
import {
  type Behavior,
  childrenOf,
  type Expression,
  parse,
  parseExpression,
  parseSpec,
  printExpression,
} from '@isl-lang/isl-parser';
import { coreOf } from '@isl-lang/isl-parser/internal';
import type { Policy } from './policy.js';
import type { ToolRules } from './rules.js';
import { UsageReader } from './usage.js';

/** What is wrong at a key of the policy, such as `tools.pay.forbid.0`. */
export interface Fault {
  key: string;
  message: string;
}

/** A piece of the policy, and where it stands. */
interface Written {
  key: string;
  text: string;
}

type Section = Pick<Policy, 'args' | 'allow' | 'forbid'>;

/** The item would then stand in for the arguments. */
function bindsInput(node: Expression): boolean {
  return ('variable' in node && node.variable === 'input') || childrenOf(node).some(bindsInput);
}

/** Spells a rule as a clause on `input.args` and `input.tool`. Only its tree is printed, never its text. */
function clauseFor({ key, text }: Written, tool: string | undefined, usage: UsageReader, faults: Fault[]): Written {
  const { expression, diagnostics } = parseExpression(text);
  faults.push(...diagnostics.map(({ message, span }) => ({ key, message: `${message}, at column ${span.column}` })));
  // ISL keeps an escape that it does not know as it is, so a rule that forbids it would never apply.
  if (/(?<!\\)(?:\\\\)*\\(?:x[\da-f]{2}|0)/i.test(text))
    faults.push({ key, message: 'write a character by its code as \\u0000' });
  if (!expression) return { key, text: '' };
  usage.hasUnnamedItem = false;
  usage.read(expression, 'Boolean');
  if (usage.hasUnnamedItem) faults.push({ key, message: 'name the item, as in items.all(item => item.price > 0)' });
  if (bindsInput(expression)) faults.push({ key, message: "give the item another name than 'input'" });
  for (const node of usage.freeNames.splice(0)) {
    if (node.name === 'tool')
      Object.assign(node, tool === undefined ? { name: 'input.tool' } : { kind: 'literal', value: tool });
    else node.name = node.name === 'args' || node.name === 'input' ? 'input.args' : `input.args.${node.name}`;
  }
  return { key, text: `- (${printExpression(expression)})` };
}

function isOneType(text: string): boolean {
  const { ast, diagnostics } = parse(`type T = ${text}`);
  return !/[\r\n]/.test(text) && diagnostics.length + ast.imports.length === 0 && ast.declarations.length === 1;
}

/** The rules of a tool become the preconditions of a behavior, so that one evaluator and one encoding serve. */
function compileTool(tool: string | undefined, sections: [prefix: string, Section][], faults: Fault[]): ToolRules[] {
  const known = faults.length;
  const allow = sections.flatMap(([at, { allow: text }]) => (text === undefined ? [] : { key: `${at}allow`, text }));
  const forbid = sections.flatMap(([at, { forbid = [] }]) =>
    forbid.map((text, n) => ({ key: `${at}forbid.${n}`, text })),
  );
  const declared = new Map(
    sections.flatMap(([at, { args = {} }]) =>
      Object.entries(args).map(([name, text]) => [name, { key: `${at}args.${name}`, text }] as const),
    ),
  );
  for (const [name, text] of Object.entries(sections[0]?.[1].args ?? {})) {
    const own = declared.get(name);
    if (own && own.text !== text)
      faults.push({ key: own.key, message: 'the overall args give it another type; declare it once' });
  }
  const key = `${sections.at(-1)?.[0]}allow`;
  if (allow.length === 0) faults.push({ key, message: 'say what is allowed; "true" allows whatever is not forbidden' });
  for (const { key, text } of declared.values())
    if (!isOneType(text)) faults.push({ key, message: 'this is not an ISL type on one line' });
  const usage = new UsageReader();
  const written = [...allow, ...forbid];
  const clauses = written.map((rule) => clauseFor(rule, tool, usage, faults));
  if (faults.length > known) return [];

  const inferred = [...usage.args.fields].map(([name, { typeText }]) => [name, { key, text: typeText }] as const);
  const fields = [...new Map([...inferred, ...declared])].map(([name, type]) => ({
    ...type,
    text: `${JSON.stringify(name)}: ${type.text}`,
  }));
  const frame = (text: string): Written => ({ key, text });
  const lines = [
    frame('behavior Call { input { tool: String, args: {'),
    ...fields,
    frame('} } pre {'),
    ...clauses,
    frame('} }'),
  ];
  const { spec, diagnostics } = parseSpec(lines.map(({ text }) => text).join('\n'));
  // What would only warn in a spec, such as an unknown function, would here block every call.
  faults.push(...diagnostics.map(({ span, message }) => ({ key: lines[span.line - 1]?.key ?? key, message })));
  if (!spec || faults.length > known) return [];
  const behavior = spec.behaviors[0] as Behavior;
  const [input, bound] = [coreOf(behavior.input), spec.clauses.filter(({ type }) => type === 'precondition')];
  const args = input.kind === 'record' && input.fields.get('args')?.type;
  if (!args || bound.length !== written.length)
    throw new Error('a policy was not compiled to one clause for each rule');
  const rules = written.map(({ text }, at) => ({ text, bound: bound[at]?.bound }));
  const inputOf = (name: string, given: JsonObject): JsonObject => ({ tool: name, args: given });
  return [
    { tool, spec, behavior, args, allow: rules.slice(0, allow.length), forbid: rules.slice(allow.length), inputOf },
  ];
}

export function compilePolicy(policy: Policy): { rules: ToolRules[]; faults: Fault[] } {
  const faults: Fault[] = [];
  const rules = policy.tools
    ? Object.entries(policy.tools).flatMap(([tool, own]) =>
        compileTool(
          tool,
          [
            ['', policy],
            [`tools.${tool}.`, own],
          ],
          faults,
        ),
      )
    : compileTool(undefined, [['', policy]], faults);
  // An overall rule is compiled once for each tool.
  return { rules, faults: [...new Map(faults.map((fault) => [`${fault.key} ${fault.message}`, fault])).values()] };
}
