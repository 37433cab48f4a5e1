import type { Call } from '@isl-lang/evidence';
import type { BoundExpression, Expression, ExpressionOf, Field, Reference, Type } from '@isl-lang/isl-parser';
import { coreOf, isOptional } from '@isl-lang/isl-parser/internal';
import { decode, decoderFor } from '../values/decode.js';
import { equal } from '../values/equality.js';
import { failure, isList, isRecord, missing, misuse, Unknown, type Value } from '../values/value.js';
import { applyBuiltIn, compileBuiltIn, compileUserFunction, NO_LOGS } from './calls.js';
import { compile } from './expression.js';
import { fieldReader } from './fields.js';
import { compileQuery } from './queries.js';
import { counterpartFinder, rowsReader } from './rows.js';
import { cellOf, createScope, type Evaluator, meaningOf, type Scope } from './scope.js';
import { compileSubjectRow } from './subject-row.js';
import { validatorFor } from './validators.js';

type ReferenceOf<Kind extends Reference['kind']> = Extract<Reference, { kind: Kind }>;

const FAILED_CALL = missing(
  'it reads the result of a call that failed',
  "move the clause to 'post success', or start it with 'success implies'",
);
const UNNAMED = missing(
  'the arguments were recorded without their names',
  "name them in order, as in record('Name', fn, { input: ['first', 'second'] })",
);
const NO_RESULT = missing('the result was not recorded', "add 'result' to the trace");

export function endedAs(outcome: string, { error }: Call): boolean {
  if (outcome === 'always') return true;
  if (!error) return outcome === 'success';
  return outcome === 'failure' || outcome === 'any_error' || outcome === 'error' || outcome === String(error.code);
}

function compileResult(type: Type): Evaluator {
  const decodeResult = decoderFor(type);
  const absent = isOptional(type) ? null : NO_RESULT;
  return ({ error, result }: Call): Value =>
    error ? FAILED_CALL : result === undefined ? absent : decodeResult(result);
}

function compileConstant(bound: BoundExpression, { runtime }: Scope): Evaluator {
  return compile(bound.expression, createScope(runtime, bound));
}

function compileInputField({ field }: ReferenceOf<'input-field'>, scope: Scope): Evaluator {
  return scope.runtime.inputReaders.get(field, scope.behavior, (): Evaluator => createInputReader(field, scope));
}

/** Only an input takes its default: a result or a row that lacks a field does not have it. */
function createInputReader(field: Field, scope: Scope): Evaluator {
  const unknownDefault = missing(
    `input.${field.name} was left out, and its default is not a constant`,
    `record '${field.name}'`,
  );
  const noCall: Call = { v: 1, behavior: '', input: {} };
  const fallback = field.default
    ? compileConstant(field.default, scope)(noCall)
    : field.flags.has('defaulted')
      ? unknownDefault
      : undefined;
  const read = fieldReader(field.name, field, `input.${field.name}`, fallback);
  const declared = scope.behavior && coreOf(scope.behavior.input);
  const takesArgs = declared?.kind === 'record' && declared.fields.has('args');
  return ({ input }: Call): Value => {
    const value = read(decode(input));
    if (takesArgs || !Array.isArray(input.args)) return value;
    return input[field.name] === undefined ? UNNAMED : value;
  };
}

function compileVariable(
  { variable, field, rewound }: ReferenceOf<'variable'>,
  where: string,
  scope: Scope,
): Evaluator {
  const cell = cellOf(scope, variable);
  const read = field && fieldReader(field.name, field, where);
  if (!rewound) return read ? (): Value => read(cell.value) : (): Value => cell.value;
  const readRows = rowsReader(rewound, 'before', false);
  const findCounterpart = counterpartFinder(rewound, scope.runtime.budget);
  return (call: Call): Value => {
    const rows = readRows(call);
    const row = rows instanceof Unknown ? rows : findCounterpart(rows, cell.value);
    return read ? read(row) : row;
  };
}

function hasOptionalLink(node: Expression): boolean {
  return node.kind === 'member' && (node.optional || hasOptionalLink(node.object));
}

function compileField(
  node: ExpressionOf<'member'>,
  { field, otherwise }: ReferenceOf<'field'>,
  where: string,
  scope: Scope,
): Evaluator {
  const ownerMeaning = meaningOf(scope, node.object);
  if (field && ownerMeaning.reference?.kind === 'input')
    return compileInputField({ kind: 'input-field', field }, scope);
  const owner = compile(node.object, scope);
  const read = fieldReader(node.name, field, where, coreOf(ownerMeaning.type).kind === 'map' ? null : undefined);
  const mayBeNull = hasOptionalLink(node);
  if (!mayBeNull && !otherwise) return (call: Call): Value => read(owner(call));
  return (call: Call): Value => {
    const value = owner(call);
    if (value === null && mayBeNull) return null;
    return otherwise && !isRecord(value) ? applyBuiltIn(otherwise, scope.runtime, [value]) : read(value);
  };
}

function compileIs(node: ExpressionOf<'is'>, reference: ReferenceOf<'value' | 'instance'>, scope: Scope): Evaluator {
  const operand = compile(node.operand, scope);
  if (reference.kind === 'value')
    return (call: Call): Value => equal(operand(call), reference.value, undefined, scope.runtime.budget);
  const validate = validatorFor(reference.type, scope.runtime, {
    phase: scope.phase,
    isWhole: true,
    withInvariants: true,
  });
  return (call: Call): Value => validate(operand(call), call);
}

/** Compiles a name, a member, a call or an `is`, by what the parser found it to stand for. */
export function compileReference(node: Expression, reference: Reference, scope: Scope): Evaluator {
  const where = scope.runtime.textAt(node.span);
  switch (reference.kind) {
    case 'input':
      return (call: Call): Value => decode(call.input);
    case 'input-field':
      return compileInputField(reference, scope);
    case 'result':
      return compileResult(meaningOf(scope, node).type);
    case 'error':
      return (call: Call): Value => decode(call.error ?? null);
    case 'logs':
      return ({ logs, logSink }: Call): Value => (logs && (logs.length > 0 || logSink) ? logs : NO_LOGS);
    case 'variable':
      return compileVariable(reference, where, scope);
    case 'value':
    case 'instance':
      return node.kind === 'is'
        ? compileIs(node, reference, scope)
        : (): Value => (reference as ReferenceOf<'value'>).value;
    case 'constant':
      return compileConstant(reference.value, scope);
    case 'outcome':
      return (call: Call): Value => endedAs(reference.name, call);
    case 'rows':
      return rowsReader(reference.entity, scope.phase, scope.readsOverlapped);
    case 'subject-field': {
      const [row, read] = [
        compileSubjectRow(reference.entity, scope),
        fieldReader(reference.field.name, reference.field, where),
      ];
      return (call: Call): Value => read(row(call));
    }
    case 'query':
      return compileQuery(reference, scope);
    case 'field':
      return compileField(node as ExpressionOf<'member'>, reference, where, scope);
    case 'column': {
      const [list, read] = [
        compile((node as ExpressionOf<'member'>).object, scope),
        fieldReader(reference.field.name, reference.field, where),
      ];
      return (call: Call): Value => {
        const items = list(call);
        if (!isList(items)) return misuse(where, items);
        scope.runtime.budget.spend(items.length);
        return items.map((item) => read(decode(item)));
      };
    }
    case 'built-in':
      return compileBuiltIn(reference, scope);
    case 'function':
      return compileUserFunction(reference, scope);
    case 'invalid': {
      const [reason = '', advice = 'correct the clause, or declare what it names'] = reference.problem.split(/; (.*)/s);
      const unknown = failure(reason, advice);
      return (): Value => unknown;
    }
  }
}
