import { createError, type PipelineError } from '@isl-lang/evidence';
import { closestName } from '@isl-lang/isl-parser/internal';
import * as z from 'zod';

export type KeyPath = PropertyKey[];

interface Described {
  properties?: Record<string, Described>;
  items?: Described;
}

function keyPathsIn({ properties = {}, items }: Described): string[][] {
  if (items) return keyPathsIn(items);
  return Object.entries(properties).flatMap(([key, inner]) => [
    [key],
    ...keyPathsIn(inner).map((rest) => [key, ...rest]),
  ]);
}

/** The key may be misspelt, in the wrong section, or both. */
function suggestKey(schema: z.ZodType, section: KeyPath, key: string): string {
  const known = keyPathsIn(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) as Described);
  const here = known.filter(
    (path) => path.slice(0, -1).join() === section.filter((part) => typeof part === 'string').join(),
  );
  const nameOf = (path: string[]): string => path.at(-1) ?? '';
  const near = (paths: string[][]): string[] | undefined => {
    const closest = closestName(key, paths.map(nameOf));
    return paths.find((path) => nameOf(path) === closest);
  };
  const meant = known.find((path) => nameOf(path) === key) ?? near(here) ?? near(known);
  return meant ? `did you mean '${meant.join('.')}'?` : `the keys here are ${here.map(nameOf).join(', ')}`;
}

/** One error for each thing wrong with a config. `locate` finds a key's place in its file. */
export function configErrors(
  schema: z.ZodType,
  error: z.ZodError,
  locate?: (path: KeyPath) => PipelineError['location'],
): PipelineError[] {
  const report = (path: KeyPath, message: string, suggestion?: string): PipelineError =>
    createError('config_error', message, {
      stage: 'setup',
      ...(suggestion && { suggestion }),
      ...(locate && { location: locate(path) }),
    });
  return error.issues.flatMap((issue): PipelineError[] => {
    if (issue.code !== 'unrecognized_keys') {
      const message = issue.code === 'invalid_union' ? 'it is missing or of the wrong type' : issue.message;
      return [report(issue.path, `${issue.path.join('.') || 'the config'}: ${message}`)];
    }
    return issue.keys.map((key) =>
      report(
        [...issue.path, key],
        `unknown key '${[...issue.path, key].join('.')}'`,
        suggestKey(schema, issue.path, key),
      ),
    );
  });
}
