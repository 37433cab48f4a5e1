import path from 'node:path';
import type { Framework } from '../frameworks/framework.js';
import { commandsIn, needsNoShell, type Word } from './shell-words.js';

export interface ScriptCall {
  env: Record<string, string>;
  nodeArgs: string[];
  args: Word[];
}

const ASSIGNMENT = /^(\w+)=(.*)$/;
const PASSES_THROUGH = /^(cross-env|env|npx|pnpm|yarn|exec|c8|nyc)$/;

function programOf(word: string): string {
  return path.posix.basename(word).replace(/^_|\.[cm]?js$/g, '');
}

/** Reads one command as a call of the framework, such as `TZ=UTC node --no-warnings node_modules/.bin/jest -i`. */
export function callIn(words: readonly Word[], { packageName }: Framework): ScriptCall | undefined {
  const texts = words.map(({ text }) => text);
  let start = 0;
  // A wrapper's own flags, as in `c8 --reporter=lcov mocha`, are passed over with it.
  while (start < texts.length && [ASSIGNMENT, PASSES_THROUGH, /^-/].some((form) => form.test(texts[start] ?? '')))
    start++;
  const assignments = texts.slice(0, start).map((text) => ASSIGNMENT.exec(text));
  const env = Object.fromEntries(assignments.flatMap((match) => (match ? [[match[1], match[2]]] : [])));
  const program = programOf(texts[start] ?? '');

  if (!packageName) {
    if (!['node', 'tsx'].includes(program) || !texts.includes('--test', start)) return undefined;
    return { env, nodeArgs: program === 'tsx' ? ['--import=tsx'] : [], args: words.slice(start + 1) };
  }
  const at =
    program === 'node' ? texts.findIndex((text, index) => index > start && programOf(text) === packageName) : start;
  if (programOf(texts[at] ?? '') !== packageName) return undefined;
  return { env, nodeArgs: texts.slice(start + 1, at), args: words.slice(at + 1) };
}

/** The script's call of the framework, if the script does nothing else. */
export function plainCallIn(script: string, framework: Framework): ScriptCall | undefined {
  return needsNoShell(script) ? callIn(commandsIn(script).flat(), framework) : undefined;
}
