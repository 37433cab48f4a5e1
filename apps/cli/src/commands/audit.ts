import { audit, loadConfig } from '@isl-lang/verify-pipeline';
import { destinationOf, emit, emitErrors, type OutputFlags } from '../emit.js';

export interface AuditFlags extends OutputFlags {
  failOnIncomplete?: boolean;
}

export async function run(paths: string[], flags: AuditFlags): Promise<void> {
  const { config, errors } = await loadConfig(process.cwd(), flags.config);
  const destination = destinationOf(flags, config);
  if (errors.length > 0) {
    emitErrors(errors, destination);
    return;
  }
  const { failOnIncomplete = config.ci.failOnIncomplete } = flags;
  const {
    waivers,
    audit: { assertions },
  } = config;
  emit(await audit({ paths: paths.length > 0 ? paths : '.', assertions, waivers, failOnIncomplete }), destination);
}
