import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '@isl-lang/evidence/internal';
import { AdapterError } from '../search/adapter.js';

/** The first `file:line` of the project in a stack trace. */
function placeIn(trace: string, cwd: string): string | undefined {
  const inProject = (line: string): string | undefined => {
    const [, ofUrl] = line.split(`${pathToFileURL(cwd).href}/`);
    return ofUrl === undefined ? line.split(cwd + path.sep)[1] : decodeURI(ofUrl);
  };
  const places = trace.split('\n').flatMap((line) => /^.*?:\d+/.exec(inProject(line) ?? '')?.[0] ?? []);
  return places.find((place) => !place.includes('node_modules'));
}

export function loadFailure(location: string, thrown: unknown, cwd: string): AdapterError {
  const cause = messageOf(thrown)
    .replace(/\nRequire stack.*/s, '')
    .replaceAll(cwd + path.sep, '')
    .replaceAll('\n', ' ');
  // The syntax error of an ES module has its place only where Node itself prints it.
  const checked = (): string =>
    thrown instanceof SyntaxError && /js$/.test(location)
      ? spawnSync(process.execPath, ['--check', location], { encoding: 'utf8' }).stderr
      : '';
  const place = placeIn((thrown instanceof Error && thrown.stack) || '', cwd) ?? placeIn(checked(), cwd);
  return new AdapterError(
    `cannot load ${path.relative(cwd, location)}: ${cause}${place && !cause.includes(place) ? ` (${place})` : ''}`,
    'it must be a JavaScript or TypeScript module that Node can import',
  );
}
