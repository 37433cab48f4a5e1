import { Firewall } from '@isl-lang/agent-guard';
import { buildResult, type ClauseResult, createError, type PipelineError, type Warning } from '@isl-lang/evidence';
import { loadSpec } from '@isl-lang/isl-parser';
import { emit, emitErrors, type OutputFlags, ownDestination } from '../emit.js';
import { parseJson } from '../parse-json.js';
import { readNamedFile } from '../read-file.js';

export interface FirewallFlags extends OutputFlags {
  policy: string;
}

function open(file: string, errors: PipelineError[], warnings: Warning[]): Firewall | undefined {
  if (/\.isl$/i.test(file)) {
    const { spec, diagnostics } = loadSpec(file);
    for (const { severity, code, message, span } of diagnostics) {
      const location = { file: span.file, line: span.line, column: span.column };
      // A type that is not known would let any value through.
      if (severity === 'error' || code === 'unknown-type')
        errors.push(createError('spec_error', message, { location }));
      else warnings.push({ code, message, location });
    }
    return spec && Firewall.fromSpec(spec);
  }
  const policy = parseJson(readNamedFile(file, errors), file, errors);
  if (policy === undefined) return undefined;
  const reading = Firewall.fromPolicy(policy);
  errors.push(...reading.errors);
  return reading.firewall;
}

function readAction(action: string, errors: PipelineError[]): unknown {
  if (/^\s*\{/.test(action)) return parseJson(action, 'the action', errors);
  const name = action === '-' ? 'standard input' : action;
  return parseJson(readNamedFile(name, errors, action === '-' ? 0 : action), name, errors);
}

async function overlapsOf(firewall: Firewall): Promise<ClauseResult[]> {
  const solver = (await import('@isl-lang/smt-bridge')).createSolver();
  try {
    return await firewall.overlaps(solver);
  } finally {
    await solver.close();
  }
}

export async function run(action: string | undefined, flags: FirewallFlags): Promise<void> {
  const [errors, warnings]: [PipelineError[], Warning[]] = [[], []];
  const [firewall, call] = [
    open(flags.policy, errors, warnings),
    action === undefined ? undefined : readAction(action, errors),
  ];
  if (!firewall || errors.length > 0) emitErrors(errors, ownDestination(flags));
  else if (action === undefined)
    emit(buildResult({ clauses: await overlapsOf(firewall), warnings }), ownDestination(flags));
  else {
    const clause = firewall.decide(call);
    const verdictReason = `the call ${clause.belnap === 'T' ? 'may be made' : 'is blocked'} (${clause.belnap})`;
    emit({ ...buildResult({ clauses: [clause], warnings }), verdictReason }, ownDestination(flags));
  }
}
