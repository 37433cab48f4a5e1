import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { SourceLocation } from '@isl-lang/evidence';
import { type Position, positionsIn } from '@isl-lang/source-syntax';

const MAX_SIZE = 2_000_000;
const MISSING = 'there is no such file';
const TOO_LARGE = 'it is larger than 2 MB';
const SUPPORT_NAME =
  /(?:^|[._-])(?:conftest|tests?|specs?|testing|helpers?|support|fixtures?|assert(?:s|ions?)?|expect\w*|matchers?|harness)(?:[._-]|$)|(?:Helpers?|TestUtils?|Fixtures?)\b|^test-?utils?\b/;
const SUPPORT_FOLDER = /^_*(?:tests?|specs?|testing|e2e|mocks|test[_-]?(?:utils|helpers|support))_*$/;
const USES_FRAMEWORK =
  /["'](?:vitest|chai|node:test|@jest\/globals)["']|(?<![\w.])expect\(|^\s*(?:import|from)\s+(?:pytest|unittest)\b/m;

export class Source {
  private helps?: boolean;
  private positionAt?: (offset: number) => Position;

  constructor(
    /** Relative to the project, with `/`. */
    readonly file: string,
    readonly location: string,
    readonly text: string,
  ) {}

  /** Whether it helps tests. Any other file of the project is code under test, whose checks are no assertions. */
  get isSupport(): boolean {
    const parts = this.file.split('/');
    this.helps ??=
      SUPPORT_NAME.test(parts.at(-1) ?? '') ||
      parts.some((part) => SUPPORT_FOLDER.test(part)) ||
      USES_FRAMEWORK.test(this.text);
    return this.helps;
  }

  locate(offset: number): SourceLocation {
    this.positionAt ??= positionsIn(this.text);
    return { file: this.file, ...this.positionAt(offset) };
  }
}

export interface Site {
  source: Source;
  start: number;
  end: number;
}

export const contains = (outer: Site, inner: Site): boolean =>
  outer.source === inner.source && outer.start <= inner.start && inner.end <= outer.end;
export const textAt = ({ source, start, end }: Site): string => source.text.slice(start, end);

function bytesAt(location: string): Buffer | string {
  try {
    const stats = statSync(location, { throwIfNoEntry: false });
    if (!stats?.isFile()) return MISSING;
    return stats.size > MAX_SIZE ? TOO_LARGE : readFileSync(location);
  } catch (thrown) {
    return `it cannot be read (${(thrown as NodeJS.ErrnoException).code})`;
  }
}

/** The files of one run, each read once. */
export class Sources {
  private readonly known = new Map<string, Source | string>();

  /** With `texts`, nothing else exists. */
  constructor(
    readonly cwd: string,
    private readonly texts?: Readonly<Record<string, string>>,
  ) {}

  /** The file, or why it cannot be read. */
  read(location: string): Source | string {
    const source = this.known.get(location) ?? this.load(location);
    this.known.set(location, source);
    return source;
  }

  first(locations: readonly string[]): Source | undefined {
    for (const location of locations) {
      const source = this.read(location);
      if (typeof source !== 'string') return source;
    }
    return undefined;
  }

  private load(location: string): Source | string {
    const file = path.relative(this.cwd, location).replaceAll(path.sep, '/');
    const given = Object.entries(this.texts ?? {}).find(([name]) => path.resolve(this.cwd, name) === location);
    const bytes = given ? Buffer.from(given[1]) : this.texts ? MISSING : bytesAt(location);
    if (typeof bytes === 'string') return bytes;
    if (bytes.length > MAX_SIZE) return TOO_LARGE;
    if (bytes.includes(0) || !isUtf8(bytes)) return 'it is not UTF-8; save it as UTF-8';
    return new Source(file, location, new TextDecoder().decode(bytes).replace(/\r(?!\n)/g, '\n'));
  }
}
