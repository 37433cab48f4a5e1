export interface Word {
  text: string;
  /** Whether a shell would replace it with the files it matches. */
  isGlob: boolean;
}

const QUOTED = /'([^']*)'|"([^"]*)"/g;
const WORD_OR_OPERATOR = /(?:'[^']*'|"[^"]*"|[^\s&|;])+|[&|;]+/g;

/** Splits a script at `&&`, `||`, `|` and `;`, and each command into words. */
export function commandsIn(script: string): Word[][] {
  const commands: Word[][] = [[]];
  for (const [token] of script.matchAll(WORD_OR_OPERATOR)) {
    if (/^[&|;]/.test(token)) commands.push([]);
    else commands.at(-1)?.push({ text: token.replace(QUOTED, '$1$2'), isGlob: /[*?]/.test(token.replace(QUOTED, '')) });
  }
  return commands;
}

/** Whether a script is one command, with no variable, redirection or escape that only a shell can work out. */
export function needsNoShell(script: string): boolean {
  const rest = script.replace(QUOTED, (_all, _single, double = '') => (/[$`\\]/.test(double) ? '$' : ''));
  return !/[&|;<>$`\\()#'"\n]/.test(rest);
}

/** Expands globs as `sh` does: `**` is no more than `*`, and a glob that matches nothing stays as it is. */
export async function expandWords(words: readonly Word[], cwd: string): Promise<string[]> {
  const expanded = words.map(async ({ text, isGlob }): Promise<string[]> => {
    if (!isGlob || text.startsWith('-')) return [text];
    const { glob } = await import('tinyglobby');
    const matches = await glob(text.replace(/\*+/g, '*'), { cwd, expandDirectories: false, onlyFiles: false });
    return matches.length > 0 ? matches.sort() : [text];
  });
  return (await Promise.all(expanded)).flat();
}
