import type { Rule } from '../rules.js';
import { contains, type Site } from '../source.js';
import type { Closure } from './closure.js';

/** An assertion that can fail. */
export interface Check {
  site: Site;
  /** The class of what it raises, which says what catches it. */
  raises: string;
  /** It is about a mock alone, so it needs real code to have used that mock. */
  isOnMock?: boolean;
}

export interface Flaw {
  rule: Rule;
  site: Site;
}

export interface Doubt {
  site: Site;
  /** Follows the text of the site, as in "load(x) cannot be resolved". */
  why: string;
  /** It can only make the test wait too long. */
  isOnlyLate?: boolean;
}

export interface Signs {
  checks: Check[];
  doubts: Doubt[];
}

export const mayFail = ({ checks, doubts }: Signs): boolean =>
  checks.length > 0 || doubts.some(({ isOnlyLate }) => !isOnlyLate);

const MAX_CALLS = 3000;
const MAX_DEPTH = 24;
/** A helper may be called inside its own callback. */
const MAX_NESTING = 2;

/** What reading one test has met so far. */
export class Trail implements Signs {
  checks: Check[] = [];
  doubts: Doubt[] = [];
  readonly flaws: Flaw[] = [];
  /** The functions that it defined. */
  readonly closures: Closure[] = [];
  /** The paths of the functions under test that it replaced. */
  readonly stubs = new Set<string>();
  /** The functions that are being read, the innermost last. */
  readonly running: Site[] = [];
  exit?: Site;
  isSkipped = false;
  ranCode = false;
  /** It made or called a mock itself. */
  usedMock = false;
  /** The runner waits for a callback, or for a number of assertions. */
  waits = false;
  /** How many branches, and how many callbacks, are around the point that is being read. */
  branches = 0;
  callbacks = 0;
  /** Above 0 while code is read that never runs. */
  deadDepth = 0;
  private calls = 0;

  private partsApart = 0;
  private readonly callSites: Site[] = [];

  /** It has an assertion that nothing can take away, so the helpers that follow need not be read. */
  isSettled = false;

  /** `assertions` are the extra names that the config gives. Files and hooks are read for their values, and so in full. */
  constructor(
    readonly assertions: ReadonlySet<string>,
    private readonly of: 'test' | 'surroundings',
  ) {}

  check(site: Site, raises = 'AssertionError', isOnMock = false): void {
    this.checks.push({ site, raises, isOnMock });
    this.isSettled ||= this.of === 'test' && this.partsApart === 0 && !isOnMock;
  }

  flaw(rule: Rule, site: Site): void {
    this.flaws.push({ rule, site });
  }

  doubt(site: Site, why = 'cannot be resolved'): void {
    this.doubts.push({ site, why });
  }

  /** The place in the test itself that led to `site`. A helper is not to blame for its arguments. */
  inTest(site: Site): Site {
    const [test] = this.running;
    return [...this.callSites, site].findLast((each) => test && contains(test, each)) ?? site;
  }

  /** An exit on some paths leaves the test able to fail on the others. */
  exits(site: Site): void {
    if (this.isCertain) this.exit ??= site;
    else this.flaw('process-exit', site);
  }

  get isCertain(): boolean {
    return this.branches + this.callbacks === 0;
  }

  /** Reads the function at `definition`, unless that only repeats a recursion or there have been too many. */
  enter(definition: Site, site: Site, read: () => void): void {
    const outer = this.running.filter(
      ({ source, start }) => start === definition.start && source === definition.source,
    );
    if (outer.length >= MAX_NESTING || !this.mayEnter(site)) return;
    this.running.push(definition);
    this.callSites.push(site);
    read();
    this.callSites.pop();
    this.running.pop();
  }

  private mayEnter(site: Site): boolean {
    const isAllowed =
      ++this.calls <= (this.of === 'test' ? MAX_CALLS : 5 * MAX_CALLS) && this.running.length < MAX_DEPTH;
    if (!isAllowed) this.doubt(site, 'leads through too many calls');
    return isAllowed;
  }

  perhaps<Result>(read: () => Result): Result {
    this.branches++;
    const result = read();
    this.branches--;
    return result;
  }

  /** Reads a part, and hands back its signs instead of keeping them. */
  apart(read: () => void): Signs {
    const { checks, doubts } = this;
    [this.checks, this.doubts] = [[], []];
    this.partsApart++;
    read();
    this.partsApart--;
    const signs = { checks: this.checks, doubts: this.doubts };
    [this.checks, this.doubts] = [checks, doubts];
    return signs;
  }

  keep({ checks, doubts }: Signs): void {
    for (const { site, raises, isOnMock } of checks) this.check(site, raises, isOnMock);
    for (const doubt of doubts) this.doubts.push(doubt);
  }

  lose(rule: Rule, { checks }: Pick<Signs, 'checks'>): void {
    for (const { site } of checks) this.flaw(rule, site);
  }

  /** Reads code that does not run, only to blame its assertions. */
  dead(rule: Rule, read: () => void): void {
    const {
      ranCode,
      usedMock,
      waits,
      flaws: { length },
    } = this;
    this.deadDepth++;
    const signs = this.apart(() => this.perhaps(read));
    this.deadDepth--;
    this.flaws.length = length;
    this.lose(rule, signs);
    Object.assign(this, { ranCode, usedMock, waits });
  }
}
