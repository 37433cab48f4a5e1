import path from 'node:path';
import { createError, type PipelineError } from '@isl-lang/evidence';
import type { Destination } from './emit.js';

/** A file that is added to a bundle fails its next check, so such a destination is refused, and not written. */
export function outsideBundle(
  folder: string | undefined,
  destination: Destination,
  errors: PipelineError[],
): Destination {
  if (!folder) return destination;
  const isOutside = (file: string | undefined): boolean => {
    if (file === undefined || !path.resolve(file).startsWith(path.resolve(folder) + path.sep)) return true;
    const message = `${file} is inside the bundle ${folder}, which would then fail its check`;
    errors.push(createError('config_error', message, { suggestion: 'write it beside the bundle' }));
    return false;
  };
  const { format, output, report = [] } = destination;
  return {
    format,
    output: isOutside(output) ? output : undefined,
    report: report.filter((file) => isOutside(file.output)),
  };
}
