import { type Context, createContext, Script } from 'node:vm';
import { type Budget, OutOfTime } from '../values/budget.js';
import { failure, type Truth, Unknown } from '../values/value.js';

interface Compiled {
  regex: RegExp;
  /** Matching takes at most about `branches * length ** degree` steps. */
  degree: number;
  branches: number;
  answers: Map<string, boolean>;
}

const UNGUARDED_STEPS = 2e7;
const MAX_CACHED = 5000;
const INVALID = failure(
  'its pattern is not a valid regular expression',
  'correct the pattern; the syntax is that of JavaScript',
);

const patterns = new Map<string, Compiled | Unknown>();
let watchdog: { script: Script; context: Context } | undefined;

function compile(source: string, flags: string): Compiled | Unknown {
  const skeleton = source.replace(/\\[^1-9k]|\[(?:[^\\\]]|\\.)*\]/gs, 'x').replace(/\(\?(?:[:=!]|<[=!]|<\w+>)/g, '(');
  const count = (pattern: RegExp): number => skeleton.match(pattern)?.length ?? 0;
  const isUnbounded = /\)[*+{]|\\/.test(skeleton);
  const isAnchored = skeleton.startsWith('^') && !skeleton.includes('|') && !flags.includes('m');
  const wanted = new Set([...flags.replace(/[gy]/g, ''), ...(/\\[pP]\{|\\u\{/.test(source) ? ['u'] : [])]);
  try {
    return {
      regex: new RegExp(source, [...wanted].join('')),
      degree: isUnbounded ? Number.POSITIVE_INFINITY : count(/[*+]|\{\d*,\d*\}/g) + (isAnchored ? 0 : 1),
      branches: 2 ** count(/[?|]/g),
      answers: new Map(),
    };
  } catch {
    return INVALID;
  }
}

/** A running match cannot look at the clock, and only a script's timeout can stop it. The script is this fixed text. */
function testWithin(regex: RegExp, text: string, timeout: number): boolean {
  watchdog ??= { script: new Script('test()'), context: createContext({}) };
  watchdog.context.test = (): boolean => regex.test(text);
  try {
    return watchdog.script.runInContext(watchdog.context, { timeout }) as boolean;
  } catch (thrown) {
    throw (thrown as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? new OutOfTime() : thrown;
  }
}

export function matches(text: string, source: string, flags: string, budget: Budget): Truth {
  const key = flags === '' ? source : `${source}\0${flags}`;
  let pattern = patterns.get(key);
  if (!pattern) {
    if (patterns.size >= MAX_CACHED) patterns.clear();
    pattern = compile(source, flags);
    patterns.set(key, pattern);
  }
  if (pattern instanceof Unknown) return pattern;
  const { regex, degree, branches, answers } = pattern;
  const steps = branches * (text.length + 2) ** degree;
  if (steps <= UNGUARDED_STEPS) {
    budget.spend(steps / 1000);
    return regex.test(text);
  }
  const answer = answers.get(text) ?? testWithin(regex, text, budget.remainingMs());
  if (answers.size < MAX_CACHED && text.length < 1000) answers.set(text, answer);
  return answer;
}
