import type { Rule } from '../rules.js';
import type { Site } from '../source.js';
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
}

export interface Signs {
  checks: Check[];
  doubts: Doubt[];
}

const MAX_CALLS = 3000;
const MAX_DEPTH = 24;

/** What reading one test has met so far. */
export class Trail implements Signs {
  checks: Check[] = [];
  doubts: Doubt[] = [];
  readonly flaws: Flaw[] = [];
  /** The functions that it defined. */
  readonly closures: Closure[] = [];
  /** The paths of the functions under test that it replaced. */
  readonly stubs = new Set<string>();
  readonly running = new Set<Closure>();
  exit?: Site;
  isSkipped = false;
  ranCode = false;
  calledMock = false;
  /** The runner waits for a callback, or for a number of assertions. */
  waits = false;
  /** How many branches, and how many callbacks, are around the point that is being read. */
  branches = 0;
  callbacks = 0;
  private calls = 0;

  /** `assertions` are the extra names that the config gives. */
  constructor(
    readonly assertions: ReadonlySet<string>,
    private readonly maxCalls = MAX_CALLS,
  ) {}

  check(site: Site, raises = 'AssertionError', isOnMock = false): void {
    this.checks.push({ site, raises, isOnMock });
  }

  flaw(rule: Rule, site: Site): void {
    this.flaws.push({ rule, site });
  }

  doubt(site: Site, why = 'cannot be resolved'): void {
    this.doubts.push({ site, why });
  }

  get isCertain(): boolean {
    return this.branches + this.callbacks === 0;
  }

  mayEnter(site: Site): boolean {
    const isAllowed = ++this.calls <= this.maxCalls && this.running.size < MAX_DEPTH;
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
    read();
    const signs = { checks: this.checks, doubts: this.doubts };
    [this.checks, this.doubts] = [checks, doubts];
    return signs;
  }

  keep({ checks, doubts }: Signs): void {
    this.checks = this.checks.concat(checks);
    this.doubts = this.doubts.concat(doubts);
  }

  lose(rule: Rule, { checks }: Pick<Signs, 'checks'>): void {
    for (const { site } of checks) this.flaw(rule, site);
  }

  /** Reads code that does not run, only to blame its assertions. */
  dead(rule: Rule, read: () => void): void {
    const { exit, ranCode, calledMock, waits } = this;
    this.lose(
      rule,
      this.apart(() => this.perhaps(read)),
    );
    Object.assign(this, { exit, ranCode, calledMock, waits });
  }
}
