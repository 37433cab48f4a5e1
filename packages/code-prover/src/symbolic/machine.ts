import { type Formula, smt } from '@isl-lang/smt-bridge';
import type { Block, Expr, ExprOf, Label, Loop, Statement, Unit, Variable } from '../ir/program.js';
import { at, Unsupported } from '../ir/unsupported.js';
import { assignedIn } from '../ir/walk.js';
import { type Context, GaveUp } from './context.js';
import { Evaluator } from './evaluator.js';
import { atCall, atLoop, type Bindings, type CallRun, type LoopRun, type State } from './trail.js';
import { floatPaths, type Limits, unknownValue } from './unknowns.js';
import { type Bool, choose, fromData, type Value } from './values.js';

/** What a caller may take for granted of a function whose body is not run. */
export interface Promises {
  result: Variable;
  ensures: readonly Expr[];
  /** Follows from `ensures`. */
  limits: ReadonlyMap<string, Limits>;
  mayReject: boolean;
}

export interface Strategy {
  /** How many uncertain rounds of a loop, or levels of recursion, are followed. Without it, loops are cut. */
  unroll?: number;
  /** `isRecursive` says that the callee is running already. Without an answer, its body is run. */
  promisesOf?(callee: Unit, isRecursive: boolean): Promises | undefined;
}

interface Frame {
  unit: Unit;
  args: Bindings;
  returns: { reach: Formula; value: Value }[];
  jumps: Map<Label, { break: State[]; continue: State[] }>;
}

/** The run assumed something that turned out wrong, and has noted that for the next one. */
export class StartAgain extends Error {}

const MAX_CALL_DEPTH = 150;

/** Runs statements on all paths at once, and merges the paths wherever they meet. */
export class Machine extends Evaluator {
  private readonly frames: Frame[] = [];
  private promised = 0;

  constructor(
    context: Context,
    private readonly strategy: Strategy,
    /** The floats that earlier runs found not to stay whole in a loop. */
    private readonly fractional = new Map<Variable, Set<string>>(),
  ) {
    super(context);
  }

  /** Runs the body of `unit`. Afterwards, `reach` says that it returned. */
  enter(unit: Unit, args: readonly Value[]): Value {
    const { context } = this;
    if (this.frames.length >= MAX_CALL_DEPTH) throw new GaveUp('its calls nest too deeply');
    const { parameters, body, result } = unit.lower();
    const frame: Frame = {
      unit,
      args: new Map(parameters.map((each, at) => [each, args[at] as Value])),
      returns: [],
      jumps: new Map(),
    };
    const { reach: before } = context;
    const stops = this.countStops();
    this.frames.push(frame);
    at(unit.site, () =>
      this.run(
        body,
        new Map(
          [...frame.args].flatMap(
            ([each, value]) =>
              [
                [each, value],
                [atCall(unit, each), value],
              ] as const,
          ),
        ),
      ),
    );
    this.frames.pop();
    if (context.reach !== smt.FALSE) throw new TypeError(`${unit.name} can end without a return`);
    const [last, ...earlier] = frame.returns.toReversed();
    context.reach =
      last && stops === this.countStops() && !context.isRestricted
        ? before
        : smt.or(...frame.returns.map(({ reach }) => reach));
    return earlier.reduce(
      (other, { reach, value }) => choose(context, reach, value, other),
      last?.value ?? fromData(context, result),
    );
  }

  /** While this stays the same, every path that entered a function has returned from it. */
  private countStops(): number {
    const { hazards, loops, rejections, cutOffs } = this.trail;
    return hazards.length + loops.length + rejections.length + cutOffs.length + this.promised;
  }

  protected call({ callee, site, type }: ExprOf<'call'>, args: Value[]): Value {
    const { context, strategy, trail } = this;
    if (context.reach === smt.FALSE) return fromData(context, type);
    const running = this.frames.filter(({ unit }) => unit === callee);
    const bindings = new Map(callee.lower().parameters.map((each, at) => [each, args[at] as Value]));
    const promises = this.isReading ? undefined : strategy.promisesOf?.(callee, running.length > 0);
    const entry = { reach: context.reach, bindings };
    const made = { callee, site, entry, isByContract: promises !== undefined, outer: running.at(-1)?.args };
    trail.calls.push(made);
    if (promises) return this.believe(promises, made);
    if (running.length > 0 && strategy.unroll === undefined)
      throw new Unsupported(`the recursion of ${callee.name} in a contract or through several functions`, site);
    if (running.length <= (strategy.unroll ?? 0) || context.reach === smt.TRUE) return this.enter(callee, args);
    trail.cutOffs.push({ site, reach: context.reach });
    context.reach = smt.FALSE;
    return fromData(context, type);
  }

  private believe({ result, ensures, limits, mayReject }: Promises, call: CallRun): Value {
    const [{ context }, { entry }] = [this, call];
    this.promised++;
    const rejects = mayReject ? context.fresh('rejects', smt.BOOL) : smt.FALSE;
    if (mayReject) this.trail.rejections.push({ reach: smt.and(entry.reach, rejects) });
    const value = unknownValue(context, result.type, { name: context.uniqueName('returned'), limits });
    call.believed = { rejects, value };
    const exit = {
      reach: smt.and(entry.reach, smt.not(rejects)),
      bindings: new Map(entry.bindings).set(result, value),
    };
    context.reach = smt.and(exit.reach, ...ensures.map((claim) => this.holds(claim, exit)));
    return value;
  }

  private get frame(): Frame {
    return this.frames.at(-1) as Frame;
  }

  /** Changes `bindings`, or gives others in their place. */
  private run(block: Block, bindings: Bindings): Bindings {
    let current = bindings;
    for (const statement of block) if (this.context.reach !== smt.FALSE) current = this.step(statement, current);
    return current;
  }

  private step(statement: Statement, bindings: Bindings): Bindings {
    const { context, frame } = this;
    switch (statement.kind) {
      case 'assign':
        return bindings.set(statement.variable, this.evaluate(statement.value, bindings));
      case 'evaluate':
        this.evaluate(statement.value, bindings);
        return bindings;
      case 'if': {
        const { holds } = this.evaluate(statement.condition, bindings) as Bool;
        const first = holds === smt.TRUE || holds === smt.FALSE ? bindings : new Map(bindings);
        const [a, b] = this.split(
          holds,
          () => this.run(statement.whenTrue, first),
          () => this.run(statement.whenFalse, bindings),
        );
        return a && b ? this.blend(holds, a, b) : (a ?? b ?? bindings);
      }
      case 'block':
        return this.until('break', statement.label, () => this.run(statement.body, bindings));
      case 'loop':
        return this.until('break', statement.label, () => this.loop(statement, bindings));
      case 'break':
      case 'continue':
        frame.jumps.get(statement.label)?.[statement.kind].push({ reach: context.reach, bindings: new Map(bindings) });
        break;
      case 'return': {
        const value = this.evaluate(statement.value, bindings);
        if (context.reach !== smt.FALSE) frame.returns.push({ reach: context.reach, value });
        break;
      }
      case 'throw':
        this.trail.rejections.push({ reach: context.reach, statement });
    }
    context.reach = smt.FALSE;
    return bindings;
  }

  /** A variable that only one side has is gone. */
  private blend(condition: Formula, a: Bindings, b: Bindings): Bindings {
    const shared = [...a].filter(([variable]) => b.has(variable));
    return new Map(
      shared.map(([variable, value]) => [variable, choose(this.context, condition, value, b.get(variable) as Value)]),
    );
  }

  /** Runs `body`, and joins the jumps out of it with its end. */
  private until(kind: 'break' | 'continue', label: Label, body: () => Bindings): Bindings {
    const { context, frame } = this;
    const jumps = frame.jumps.get(label) ?? { break: [], continue: [] };
    frame.jumps.set(label, jumps);
    let bindings = body();
    for (const jump of jumps[kind].splice(0).filter(({ reach }) => reach !== smt.FALSE)) {
      bindings = context.reach === smt.FALSE ? jump.bindings : this.blend(jump.reach, jump.bindings, bindings);
      context.reach = smt.or(jump.reach, context.reach);
    }
    return bindings;
  }

  /** Tests the condition, and goes round once. Leaving the loop is a `break`. */
  private round({ label, condition, body, step }: Loop, bindings: Bindings): State & { wasCertain: boolean } {
    const { context } = this;
    const { holds } = this.evaluate(condition, bindings) as Bool;
    this.frame.jumps
      .get(label)
      ?.break.push({ reach: smt.and(context.reach, smt.not(holds)), bindings: new Map(bindings) });
    context.reach = smt.and(context.reach, holds);
    const after = this.run(
      step,
      this.until('continue', label, () => this.run(body, new Map(bindings))),
    );
    return { reach: context.reach, bindings: after, wasCertain: holds === smt.TRUE && condition.kind !== 'literal' };
  }

  private loop(loop: Loop, bindings: Bindings): Bindings {
    const { context, strategy } = this;
    const changed = assignedIn([loop]).filter((variable) => bindings.has(variable));
    for (const variable of changed) bindings.set(atLoop(loop, variable), bindings.get(variable) as Value);
    const run: LoopRun = { loop, unit: this.frame.unit, visits: [{ reach: context.reach, bindings }], rounds: [] };
    this.trail.loops.push(run);
    if (strategy.unroll === undefined) this.cut(run, changed);
    else this.unroll(run, strategy.unroll);
    context.reach = smt.FALSE;
    return bindings;
  }

  private unroll({ loop, visits, rounds }: LoopRun, depth: number): void {
    let start = visits[0] as State;
    for (let left = depth; start.reach !== smt.FALSE; ) {
      const end = this.round(loop, start.bindings);
      if (end.reach === smt.FALSE) return;
      visits.push(end);
      rounds.push({ start, end });
      if (!end.wasCertain && end.reach !== smt.TRUE && left-- === 0) {
        this.trail.cutOffs.push({ site: loop.site, reach: end.reach });
        return;
      }
      start = end;
    }
  }

  /** Goes round once from any state. A float that starts whole is taken to stay so, until a round shows that it may not. */
  private cut(run: LoopRun, changed: readonly Variable[]): void {
    const { context } = this;
    const { loop, visits } = run;
    if (this.isReading) throw new Unsupported('a loop in a function that a contract or a callback calls', loop.site);
    const entry = visits[0] as State;
    const isAssumed = context.fresh('invariants', smt.BOOL);
    const head = { reach: smt.and(entry.reach, isAssumed), bindings: new Map(entry.bindings) };
    const wholes = changed.map((variable) => {
      const paths = floatPaths(context, entry.bindings.get(variable) as Value, true).filter(
        (path) => !this.fractional.get(variable)?.has(path),
      );
      const limits = new Map(paths.map((path) => [path, { isWhole: true }]));
      head.bindings.set(
        variable,
        unknownValue(context, variable.type, { name: context.uniqueName(variable.name), limits }),
      );
      return { variable, paths };
    });
    context.reach = head.reach;
    context.cuts++;
    const end = this.round(loop, head.bindings);
    context.cuts--;
    run.cut = { head, isAssumed, depth: context.cuts };
    if (end.reach === smt.FALSE) return;
    visits.push(end);
    run.rounds.push({ start: head, end });
    for (const { variable, paths } of context.theory === 'bits' ? [] : wholes) {
      const broken = floatPaths(context, end.bindings.get(variable) as Value, false).filter((path) =>
        paths.includes(path),
      );
      if (broken.length === 0) continue;
      this.fractional.set(variable, new Set([...(this.fractional.get(variable) ?? []), ...broken]));
      throw new StartAgain();
    }
  }
}
