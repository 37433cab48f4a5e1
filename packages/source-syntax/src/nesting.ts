import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { ParserOptions } from 'oxc-parser';

/** Well below the few thousand levels at which the native parser overflows its stack. */
const SUSPECT_DEPTH = 1000;
const TOKENS = /[;,](?!\s*else\b)|\b(?:else|if|do|for|while|new|typeof|void|delete|await|yield|keyof|as)\b|[^\s\w$;,]/g;

/** A generous estimate that needs no lexer: each open bracket counts, and each operator since the last separator. */
function mayBeTooDeep(text: string): boolean {
  const outer: number[] = [];
  let [depth, angles] = [0, 0];
  for (const [token] of text.matchAll(TOKENS)) {
    if (token === '<' || token === '>') angles = Math.max(0, angles + (token === '<' ? 1 : -1));
    if (token === ';') angles = 0;
    if ('([{'.includes(token)) outer.push(++depth);
    else if (')]}'.includes(token)) depth = outer.pop() ?? depth;
    else if (token === ';' || token === ',') depth = outer.at(-1) ?? 0;
    else depth++;
    if (depth + angles > SUSPECT_DEPTH) return true;
  }
  return false;
}

const TRIAL = `const [parser, options] = process.argv.slice(1);
import(parser).then(({ parseSync }) => parseSync('trial', fs.readFileSync(0, 'utf8'), JSON.parse(options)).program);`;

/** An overflow in native code cannot be caught, so a suspect text is first parsed in a process of its own. */
export function crashesParser(text: string, options: ParserOptions): boolean {
  if (!mayBeTooDeep(text)) return false;
  const parser = pathToFileURL(createRequire(import.meta.url).resolve('oxc-parser')).href;
  const args = ['-e', TRIAL, parser, JSON.stringify(options)];
  const { status } = spawnSync(process.execPath, args, {
    input: text,
    stdio: ['pipe', 'ignore', 'ignore'],
    timeout: 20_000,
    windowsHide: true,
  });
  return status !== 0;
}
