import type { Call, CallOrigin } from './call.js';
import type { ClauseResult, Counterexample } from './clause.js';
import type { PipelineError } from './errors.js';
import { looksLikeSecretKey, maskLookalikes } from './lookalikes.js';
import { SecretIndex, spellingsOf } from './secret-index.js';
import { isJsonObject, isTagged, type Json, type JsonObject, MAX_VALUE_DEPTH, REDACTED_TEXT } from './values.js';

export interface RedactionOptions {
  /** The names of fields that the spec marks `sensitive`, `secret` or `pii`. */
  fields?: Iterable<string>;
  /** The behaviors whose whole result is marked so. */
  results?: Iterable<string>;
  /** Also hides what looks like personal data. Marked fields and credentials are hidden either way. Default: true. */
  redactPii?: boolean;
}

const MAX_REMEMBERED_KEYS = 10_000;
const DECLARABLE = /^[\p{L}_$][\p{L}\p{M}\p{N}_$.]*$/u;

function redacted(): Json {
  return { $isl: 'redacted' };
}

/** The keyed children of a record or of a tagged map. */
function entriesOf(value: JsonObject): [Json, Json][] | undefined {
  if (!isTagged(value)) return Object.entries(value);
  const { $isl: tag, value: entries } = value as JsonObject;
  const isKeyed = (tag === 'map' || tag === 'object') && Array.isArray(entries) && entries.every(Array.isArray);
  return isKeyed ? (entries as [Json, Json][]) : undefined;
}

/** Hides secrets by field name, by look, and wherever else a value it has learned turns up. */
export class Redactor {
  private readonly fields: Set<string>;
  private readonly results: Set<string | undefined>;
  private readonly personal: boolean;
  private readonly known = new SecretIndex();
  private readonly secretKeys = new Map<string, boolean>();
  private readonly hiddenFiles = new Map<string, number>();

  constructor({ fields = [], results = [], redactPii = true }: RedactionOptions = {}) {
    this.results = new Set(results);
    this.fields = new Set(fields);
    this.personal = redactPii;
  }

  /** How many spellings of secrets are remembered. */
  get size(): number {
    return this.known.size;
  }

  isSecretKey(key: string): boolean {
    let secret = this.secretKeys.get(key);
    if (secret === undefined) {
      secret = this.fields.has(key) || looksLikeSecretKey(key, this.personal);
      if (this.secretKeys.size < MAX_REMEMBERED_KEYS) this.secretKeys.set(key, secret);
    }
    return secret;
  }

  /** Remembers the values under secret keys, or all of them if `secret` is set. */
  learn(value: Json | undefined, secret = false, depth = 0): void {
    if (value === undefined || value === null || depth > MAX_VALUE_DEPTH) return;
    if (typeof value !== 'object') {
      if (secret && typeof value !== 'boolean') this.remember(value);
    } else if (Array.isArray(value)) {
      for (const item of value) this.learn(item, secret, depth + 1);
    } else if (value.$isl === undefined) {
      for (const key in value) this.learn(value[key], secret || this.isSecretKey(key), depth + 1);
    } else {
      const entries = entriesOf(value) ?? [[null, value.value ?? null]];
      for (const [key, child] of entries) this.learn(child, secret || this.isSecretEntry(key), depth + 1);
    }
  }

  learnCall(call: Call): void {
    this.learn(call.input);
    this.learn(call.result, this.results.has(call.behavior));
    this.learn(call.error as Json);
    for (const state of [call.before, call.after]) {
      for (const entity in state) this.learn(state[entity]);
    }
  }

  text(text: string): string {
    const withoutKnown = this.known.mask(text, REDACTED_TEXT);
    const masked = maskLookalikes(withoutKnown, this.personal, () => REDACTED_TEXT);
    if (withoutKnown === text) return masked;
    // A known secret may have been a part of what gave another one away, such as the word in `password=…`.
    const remains = new SecretIndex();
    maskLookalikes(text, this.personal, (found) => {
      remains.add(this.known.mask(found, REDACTED_TEXT));
      return found;
    });
    return remains.mask(masked, REDACTED_TEXT);
  }

  /** A string that holds a secret is dropped whole, so that a clause cannot be decided on a patched copy. */
  value(value: Json, depth = 0): Json {
    if (value === null || typeof value === 'boolean') return value;
    if (typeof value === 'string') return this.text(value) === value ? value : redacted();
    if (typeof value === 'number') return this.known.has(String(value)) ? redacted() : value;
    if (depth > MAX_VALUE_DEPTH) return redacted();
    if (Array.isArray(value)) return value.map((item) => this.value(item, depth + 1));
    const entries = entriesOf(value);
    if (!entries) return this.tagged(value, depth);
    if (entries.some(([key]) => this.hidesKey(key, depth))) return redacted();
    const safe = entries.map(([key, child]): [Json, Json] => [key, this.field(key, child, depth + 1)]);
    return isTagged(value) ? { $isl: value.$isl, value: safe } : Object.fromEntries(safe);
  }

  call(call: Call): Call {
    this.learnCall(call);
    const { input, result, error, before, after, logs, test, stateError } = call;
    const { v, behavior, domain, logSink, overlapped, startedAt, endedAt } = call;
    const safe: Call = {
      v,
      behavior: this.name(behavior),
      domain: domain && this.name(domain),
      ...{ logSink, overlapped, startedAt, endedAt },
      input: this.byName(input),
      result: result === undefined ? undefined : this.result(behavior, result),
      error: error && {
        ...this.byName(error as JsonObject),
        code: this.code(error.code),
        message: error.message && this.whole(error.message),
      },
      before: before && this.state(before),
      after: after && this.state(after),
      logs: logs?.map((line) => this.whole(line)),
      test: test && this.text(test),
      stateError: stateError && this.text(stateError),
    };
    return JSON.parse(JSON.stringify(safe)) as Call;
  }

  /** A trace file may be named after a person. Hidden names are numbered, so that a trace id still names one call. */
  origin({ file, position }: CallOrigin): CallOrigin {
    const masked = this.text(file);
    if (masked === file) return { file, position };
    if (!this.hiddenFiles.has(file)) this.hiddenFiles.set(file, this.hiddenFiles.size + 1);
    return { file: `${masked}~${this.hiddenFiles.get(file)}`, position };
  }

  error(error: PipelineError): PipelineError {
    const { category, message, location } = error;
    const file = category === 'trace_error' && location?.file && this.text(location.file);
    return { ...error, message: this.text(message), ...(location && file && { location: { ...location, file } }) };
  }

  clause(clause: ClauseResult): ClauseResult {
    const { reason, test } = clause;
    // First, because the reason may repeat a secret that only the counterexample names.
    const counterexample = clause.counterexample && this.counterexample(clause.counterexample, clause.behavior);
    return {
      ...clause,
      ...(reason !== undefined && { reason: this.text(reason) }),
      ...(test !== undefined && { test: this.text(test) }),
      ...(counterexample && { counterexample }),
    };
  }

  counterexample({ input, result, error, values, confirmed }: Counterexample, behavior?: string): Counterexample {
    for (const part of [input, values]) this.learn(part);
    this.learn(result, this.results.has(behavior));
    return {
      input: isJsonObject(input) && !isTagged(input) ? this.byName(input) : this.value(input),
      ...(result !== undefined && { result: this.result(behavior, result) }),
      ...(error && {
        error: { code: this.text(error.code), ...(error.message && { message: this.text(error.message) }) },
      }),
      ...(values && { values: this.byName(values) }),
      confirmed,
    };
  }

  private result(behavior: string | undefined, result: Json): Json {
    return result !== null && this.results.has(behavior) ? redacted() : this.value(result);
  }

  private remember(secret: string | number): void {
    const text = String(secret);
    // A small number is the value of too many other things to be hidden everywhere.
    if (this.known.has(text) || text === REDACTED_TEXT || (typeof secret === 'number' && text.length < 3)) return;
    for (const spelling of spellingsOf(text)) this.known.add(spelling);
  }

  /** What a spec could declare stays, so that the call still meets its clauses. */
  private name(name: string): string {
    return DECLARABLE.test(name) ? name : this.text(name);
  }

  /** Entity names, unlike field names, never mark a secret. */
  private state(state: JsonObject): JsonObject {
    return Object.fromEntries(Object.entries(state).map(([entity, rows]) => [this.name(entity), this.value(rows, 1)]));
  }

  private code(code: string | number): string | number {
    return typeof code === 'string' ? this.whole(code) : code;
  }

  private whole(text: string): string {
    return this.text(text) === text ? text : REDACTED_TEXT;
  }

  private isSecretEntry(key: Json): key is string {
    return typeof key === 'string' && this.isSecretKey(key);
  }

  private hidesKey(key: Json, depth: number): boolean {
    // A password that is the word "password" must not take its own record with it.
    if (this.isSecretEntry(key) && DECLARABLE.test(key)) return maskLookalikes(key, this.personal, () => '') !== key;
    return JSON.stringify(this.value(key, depth + 1)) !== JSON.stringify(key);
  }

  private field(key: Json, value: Json, depth: number): Json {
    return value !== null && this.isSecretEntry(key) ? redacted() : this.value(value, depth);
  }

  /** For records that must stay records. */
  private byName(record: JsonObject): JsonObject {
    const visible = Object.entries(record).filter(([key]) => !this.hidesKey(key, 0));
    return Object.fromEntries(visible.map(([key, value]) => [key, this.field(key, value, 1)]));
  }

  private tagged(value: JsonObject, depth: number): Json {
    if (typeof value.$isl !== 'string' || value.value === undefined) return redacted();
    const inner = this.value(value.value, depth + 1);
    return isTagged(inner) ? redacted() : { $isl: value.$isl, value: inner };
  }
}
