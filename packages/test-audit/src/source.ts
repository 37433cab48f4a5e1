import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { SourceLocation } from '@isl-lang/evidence';
import { type Position, positionsIn } from '@isl-lang/source-syntax';

const MAX_SIZE = 2_000_000;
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

/** The files of one run, each read once. */
export class Sources {
  private readonly known = new Map<string, Source | string>();

  constructor(readonly cwd: string) {}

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
    try {
      const stats = statSync(location, { throwIfNoEntry: false });
      if (!stats?.isFile()) return 'there is no such file';
      if (stats.size > MAX_SIZE) return 'it is larger than 2 MB';
      const bytes = readFileSync(location);
      if (bytes.includes(0) || !isUtf8(bytes)) return 'it is not UTF-8; save it as UTF-8';
      return new Source(
        path.relative(this.cwd, location).replaceAll(path.sep, '/'),
        location,
        new TextDecoder().decode(bytes),
      );
    } catch (thrown) {
      return `it cannot be read (${(thrown as NodeJS.ErrnoException).code})`;
    }
  }
}
