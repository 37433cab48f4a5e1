import type { Call } from '@isl-lang/evidence';
import type { Behavior, Field, Span } from '@isl-lang/isl-parser';
import { coreOf, hasConstraints, isMarkedSecret, isOptional } from '@isl-lang/isl-parser/internal';
import type { Runtime } from '../compile/scope.js';
import { fieldValidator, recordShape, type Validator, validatorFor } from '../compile/validators.js';
import { decode, decoderFor, REDACTED } from '../values/decode.js';
import type { Truth, Value } from '../values/value.js';
import { type Answer, type Check, IDLE, type Identity, Unrecorded, type Values } from './check.js';
import { constrains, recordedFieldCheck } from './derived-fields.js';
import { faultValues } from './explain.js';

const WHOLE = { phase: 'after', isWhole: true, withInvariants: false } as const;
const NO_RESULT = new Unrecorded('missing_data', 'the result was not recorded', "add 'result' to the trace");
const REDACTED_RESULT = new Unrecorded(REDACTED.category, REDACTED.reason, REDACTED.suggestion);

function identity({ name }: Behavior, outcome: string | undefined, expression: string, span: Span): Identity {
  const clauseId = `${name}_${outcome ? `post_${outcome}` : 'pre'}_${span.line}`;
  return {
    clauseId,
    type: outcome ? 'postcondition' : 'precondition',
    behavior: name,
    outcome,
    expression,
    derived: true,
    span,
  };
}

function inputChecks(behavior: Behavior, runtime: Runtime): Check[] {
  const core = coreOf(behavior.input);
  return [...(core.kind === 'record' ? core.fields.values() : [])].filter(constrains).map((field: Field): Check => {
    const { run, explain } = recordedFieldCheck(field, 'input', 'before', runtime);
    return {
      identity: identity(behavior, undefined, `input.${field.name}: ${field.text}`, field.span),
      appliesTo: 'success',
      run: (call: Call): Answer => run(decode(call.input), call),
      explain,
    };
  });
}

function resultChecks(behavior: Behavior, runtime: Runtime): Check[] {
  const { success, successSpan } = behavior;
  const core = coreOf(success);
  const [decodeResult, mayBeNull] = [decoderFor(success), isOptional(success)];
  const check = (expression: string, span: Span, validate: Validator, isPlain: boolean): Check => ({
    identity: identity(behavior, 'success', expression, span),
    appliesTo: 'success',
    run(call: Call): Answer {
      if (call.result === undefined) return mayBeNull ? IDLE : NO_RESULT;
      const truth = (call.result === null && mayBeNull) || validate(decodeResult(call.result), call);
      return truth === REDACTED && isPlain ? REDACTED_RESULT : truth;
    },
    explain: (): Values => faultValues(runtime, 'result', isMarkedSecret(success)),
  });
  if (!successSpan || (core.kind === 'any' && !hasConstraints(success))) return [];
  if (core.kind !== 'record' || core.name !== undefined || hasConstraints(success)) {
    const isPlain = !hasConstraints(success) && ['string', 'int', 'decimal', 'boolean'].includes(core.kind);
    return [
      check(`result: ${runtime.textAt(successSpan)}`, successSpan, validatorFor(success, runtime, WHOLE), isPlain),
    ];
  }
  const isRecord = recordShape(runtime);
  return [...core.fields.values()].map((field: Field): Check => {
    const hasField = fieldValidator(field, runtime, WHOLE);
    const validate = (result: Value, call: Call): Truth => {
      const truth = isRecord(result, call);
      return truth === true ? hasField(result, call) : truth;
    };
    const isPlain =
      !hasConstraints(field.type) && !['record', 'list', 'map', 'union'].includes(coreOf(field.type).kind);
    return check(`result.${field.name}: ${field.text}`, field.span, validate, isPlain);
  });
}

function errorCodeChecks(behavior: Behavior): Check[] {
  if (!behavior.errors) return [];
  const { codes, span } = behavior.errors;
  const declared = new Set(codes);
  return [
    {
      identity: identity(behavior, 'failure', `error.code in [${codes.join(', ')}]`, span),
      appliesTo: 'failure',
      run: ({ error }: Call): Answer =>
        decode(error?.code) === REDACTED ? REDACTED : declared.has(String(error?.code)),
      explain: ({ error }: Call): Values => ({ 'error.code': error?.code ?? null }),
    },
  ];
}

/** What the declarations of a behavior promise: the types of its inputs and result, and its error codes. */
export function derivedBehaviorChecks(behavior: Behavior, runtime: Runtime): Check[] {
  return [...inputChecks(behavior, runtime), ...resultChecks(behavior, runtime), ...errorCodeChecks(behavior)];
}
