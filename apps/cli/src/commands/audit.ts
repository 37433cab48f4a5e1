import { audit, loadConfig } from '@isl-lang/verify-pipeline';
import { destinationOf, emit, emitErrors, type OutputFlags } from '../emit.js';
import { idleFlagErrors, type MutateFlags, runMutation } from '../mutation.js';

export interface AuditFlags extends OutputFlags, MutateFlags {
  failOnIncomplete?: boolean;
}

export async function run(paths: string[], flags: AuditFlags): Promise<void> {
  const { config, errors } = await loadConfig(process.cwd(), flags.config);
  const destination = destinationOf(flags, config);
  errors.push(...idleFlagErrors(flags));
  if (errors.length > 0) {
    emitErrors(errors, destination);
    return;
  }
  const { failOnIncomplete = config.ci.failOnIncomplete } = flags;
  if (flags.mutate) {
    emit(await runMutation(paths, flags, config, failOnIncomplete), destination);
    return;
  }
  const {
    waivers,
    audit: { assertions },
  } = config;
  emit(await audit({ paths: paths.length > 0 ? paths : '.', assertions, waivers, failOnIncomplete }), destination);
}
