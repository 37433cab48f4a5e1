import type { Call } from '@isl-lang/evidence';
import type { Behavior, Spec, Type } from '@isl-lang/isl-parser';
import { isMarkedSecret } from '@isl-lang/isl-parser/internal';
import { rawReader } from '../compile/fields.js';
import { NoRows, rowsReader } from '../compile/rows.js';
import type { Runtime } from '../compile/scope.js';
import { validatorFor } from '../compile/validators.js';
import { decodeRow, decoderFor } from '../values/decode.js';
import { entriesOf } from '../values/equality.js';
import { isList, Unknown, type Value } from '../values/value.js';

/** Receives each value of a type, or an unknown where one may be hidden. `isSecret` says that it lies within a secret. */
export type Visit = (instance: Value, isSecret?: boolean) => void;
type Search = (value: Value, call: Call, visit: Visit) => void;

function inSecret(search: Search): Search {
  return (value: Value, call: Call, visit: Visit): void =>
    search(value, call, (instance: Value): void => visit(instance, true));
}

function partsOf(type: Type): Type[] {
  switch (type.kind) {
    case 'optional':
      return [type.inner];
    case 'refined':
      return [type.base];
    case 'list':
      return [type.element];
    case 'map':
      return [type.value];
    case 'union':
      return type.options;
    case 'record':
      return [...type.fields.values()].map((field) => field.type);
    default:
      return [];
  }
}

/** Finds the values of one type inside values of others, following only the fields that can lead to one. */
class Searcher {
  private readonly searches = new Map<Type, Search | undefined>();

  constructor(
    private readonly subject: Type,
    private readonly runtime: Runtime,
  ) {}

  searchIn(type: Type): Search | undefined {
    if (!this.searches.has(type)) {
      let search: Search | undefined;
      const lazy: Search = (value: Value, call: Call, visit: Visit): void => {
        search ??= isMarkedSecret(type) ? inSecret(this.create(type)) : this.create(type);
        search(value, call, visit);
      };
      this.searches.set(type, this.reaches(type) ? lazy : undefined);
    }
    return this.searches.get(type);
  }

  private isSubject(type: Type): boolean {
    return (
      type === this.subject || (type.kind === 'record' && type.ancestors.some((ancestor) => ancestor === this.subject))
    );
  }

  private reaches(start: Type): boolean {
    const seen = new Set([start]);
    for (const type of seen) {
      if (this.isSubject(type)) return true;
      for (const part of partsOf(type)) seen.add(part);
    }
    return false;
  }

  private stepsInto(type: Type): Search[] {
    const step = (part: Type, valuesIn: (value: Value, call: Call) => readonly unknown[]): Search[] => {
      const [search, decodePart] = [this.searchIn(part), decoderFor(part)];
      if (!search) return [];
      return [
        (value: Value, call: Call, visit: Visit): void => {
          for (const raw of valuesIn(value, call)) if (raw !== undefined) search(decodePart(raw), call, visit);
        },
      ];
    };
    if (type.kind === 'record') {
      return [...type.fields.values()].flatMap((field) => {
        const read = rawReader(field.name);
        const steps = step(field.type, (value: Value): unknown[] => [read(value)]);
        return this.runtime.redactor.isSecretKey(field.name) ? steps.map(inSecret) : steps;
      });
    }
    return partsOf(type).flatMap((part: Type): Search[] => {
      if (type.kind === 'list') return step(part, (value: Value): readonly unknown[] => (isList(value) ? value : []));
      if (type.kind === 'map')
        return step(part, (value: Value): unknown[] => (entriesOf(value) ?? []).map(([, stored]) => stored));
      if (type.kind !== 'union') return step(part, (value: Value): unknown[] => [value]);
      const fits = validatorFor(part, this.runtime, { phase: 'after', isWhole: true, withInvariants: false });
      return step(part, (value: Value, call: Call): unknown[] => {
        const truth = fits(value, call);
        return truth === false ? [] : [truth === true ? value : truth];
      });
    });
  }

  private create(type: Type): Search {
    const [steps, isSubject] = [this.stepsInto(type), this.isSubject(type)];
    return (value: Value, call: Call, visit: Visit): void => {
      if (value === null) return;
      if (isSubject || value instanceof Unknown) visit(value);
      if (!(value instanceof Unknown)) for (const step of steps) step(value, call, visit);
    };
  }
}

export type InstanceFinder = (call: Call, visit: Visit) => void;

/** Where the values of `subject` are: in the rows after a call, in its result, and in accepted inputs unless it is an entity. */
export function instanceFinders(
  subject: Type,
  spec: Spec,
  runtime: Runtime,
): (behavior: Behavior | undefined) => InstanceFinder[] {
  const searcher = new Searcher(subject, runtime);
  const inRows = spec.entities.flatMap((entity): InstanceFinder[] => {
    const [search, readRows] = [searcher.searchIn(entity), rowsReader(entity, 'after', true)];
    if (!search) return [];
    return [
      (call: Call, visit: Visit): void => {
        const rows = readRows(call);
        if (!(rows instanceof Unknown))
          for (let at = 0; at < rows.length; at++) search(decodeRow(rows[at]), call, visit);
        else if (!(rows instanceof NoRows)) visit(rows);
      },
    ];
  });
  const inPart = (type: Type | undefined, part: 'input' | 'result'): InstanceFinder[] => {
    const [search, decodePart] = [type && searcher.searchIn(type), decoderFor(type)];
    if (!search) return [];
    return [
      (call: Call, visit: Visit): void => {
        if (!call.error && call[part] !== undefined) search(decodePart(call[part]), call, visit);
      },
    ];
  };
  const isEntity = subject.kind === 'record' && subject.isEntity;
  return (behavior: Behavior | undefined): InstanceFinder[] => [
    ...inRows,
    ...inPart(behavior?.success, 'result'),
    ...(isEntity ? [] : inPart(behavior?.input, 'input')),
  ];
}
