import type { Outline, Procedure, Site, Unit } from '../../ir/program.js';
import type { Type } from '../../ir/types.js';
import { at, Unsupported } from '../../ir/unsupported.js';
import { calleesOf } from '../../ir/walk.js';
import type { Probe } from './lower/context.js';
import { dropsFields } from './lower/conversions.js';
import { lowerProcedure, resolverFor } from './lower/procedure.js';
import { type Signature, signatureOf } from './lower/signature.js';
import { loadFaultOf } from './names/loading.js';
import { functionComments } from './source/comments.js';
import { type Declared, declaredFunctions } from './source/functions.js';
import { perScript, type Script } from './source/script.js';
import { type FunctionNode, namesIn } from './source/syntax.js';
import { hasOmissions } from './types/unions.js';

function holdsRecord(type: Type): boolean {
  return type.kind === 'array'
    ? holdsRecord(type.element)
    : type.kind === 'optional'
      ? holdsRecord(type.inner)
      : type.kind === 'record';
}

export class ScriptUnit implements Unit {
  readonly name: string;
  readonly qualifiedName: string;
  readonly site: Site;
  readonly comments: readonly Site[];
  /** Known once it is lowered. */
  probes: readonly Probe[] = [];
  private dropsFields = false;
  private header?: Signature;
  private outcome?: Procedure | Unsupported | 'in progress';

  constructor(
    readonly script: Script,
    readonly declared: Declared,
  ) {
    const { node, path, statement } = declared;
    this.name = path.at(-1) as string;
    this.qualifiedName = path.join('.');
    this.site = script.site({ start: statement.start, end: node.end });
    this.comments = functionComments(script, statement, node);
  }

  /** What a caller needs. It takes no lowering unless the result's type has to be inferred. */
  get signature(): Signature {
    this.header ??= at(this.site, () => signatureOf(this));
    return this.header;
  }

  outline(): Outline {
    const { params } = this.declared.node;
    return {
      parameters: params.map((parameter) => this.script.site(parameter).text),
      names: params.flatMap(namesIn).map(({ name }) => name),
      types: () => this.signature.parameters.map(({ type }) => type),
      resolve: resolverFor(this),
    };
  }

  unlike(later: Unit): string | undefined {
    const both = [this, later as ScriptUnit];
    if (new Set(both.map(({ signature }) => signature.hasRest)).size > 1)
      return 'only one of them has a rest parameter';
    const losesFields = (unit: ScriptUnit): boolean =>
      holdsRecord(unit.lower().result) &&
      [unit, ...calleesOf(unit)].some((each) => {
        const { parameters, result } = each.lower();
        return (
          (each instanceof ScriptUnit && dropsFields.has(each.script)) ||
          [result, ...parameters.map(({ type }) => type)].some(hasOmissions)
        );
      });
    return both.some(losesFields) ? 'they may return fields that isl does not model' : undefined;
  }

  mayReturnMore(): boolean {
    return (
      holdsRecord(this.lower().result) &&
      [this, ...calleesOf(this)].some((each) => each instanceof ScriptUnit && each.dropsFields)
    );
  }

  lower(): Procedure {
    const { fault } = loadFaultOf(this.script);
    if (fault) throw fault;
    if (this.outcome === 'in progress') {
      const suggestion = `declare the type that ${this.name} returns`;
      throw new Unsupported(`the recursion of ${this.name}, which has no result type`, undefined, suggestion);
    }
    if (!this.outcome) {
      this.outcome = 'in progress';
      try {
        ({
          procedure: this.outcome,
          probes: this.probes,
          dropsFields: this.dropsFields,
        } = at(this.site, () => lowerProcedure(this)));
      } catch (thrown) {
        const isTooDeep = thrown instanceof RangeError && thrown.message.includes('call stack');
        this.outcome = undefined;
        if (!isTooDeep && !(thrown instanceof Unsupported)) throw thrown;
        this.outcome = isTooDeep
          ? new Unsupported('code that is nested this deeply', this.site)
          : (thrown as Unsupported);
      }
    }
    if (this.outcome instanceof Unsupported) throw this.outcome;
    return this.outcome;
  }
}

export const unitsOf = perScript(
  (script): Map<FunctionNode, ScriptUnit> =>
    new Map(declaredFunctions(script).map((declared) => [declared.node, new ScriptUnit(script, declared)])),
);
