import path from 'node:path';
import { createError, type PipelineError } from '@isl-lang/evidence';
import { DISK, decodeSource, type Storage } from './files/storage.js';
import type { FrontEnd, Language, Module, SourceFile } from './language.js';
import { LANGUAGES } from './languages/index.js';

export const SOURCE_EXTENSIONS: readonly string[] = LANGUAGES.flatMap(({ extensions }) => extensions);

export function languageOf(file: string): Language | undefined {
  const extension = path.extname(file).toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}

/** How many of the tests belong in `file`, and the source files of the others. */
export function countByLanguage(
  tests: readonly { source: SourceFile }[],
  file: string,
): { count: number; elsewhere: string[] } {
  const others = tests.map(({ source }) => source.file).filter((each) => languageOf(each) !== languageOf(file));
  return { count: tests.length - others.length, elsewhere: [...new Set(others)].sort() };
}

export interface OpenFile {
  source: SourceFile;
  language: Language;
  module: Module;
}

/** The source files of one run, each read and parsed once. */
export class Project {
  private readonly sources = new Map<string, SourceFile | string>();
  private readonly frontEnds = new Map<Language, Promise<FrontEnd>>();

  constructor(
    readonly cwd: string,
    private readonly storage: Storage = DISK,
    private readonly name?: (location: string) => string,
  ) {}

  shown(location: string): string {
    return this.name?.(location) ?? path.relative(this.cwd, location).replaceAll(path.sep, '/');
  }

  /** The parsed file, or why there is none. */
  async open(file: string): Promise<OpenFile | PipelineError> {
    const location = path.resolve(this.cwd, file);
    const [source, language] = [this.read(location), languageOf(location)];
    if (typeof source === 'string' || !language) {
      const message = `${this.shown(location)}: ${language ? source : 'isl does not read this language'}`;
      return createError('config_error', message, { stage: 'setup', suggestion: 'check the file, or leave it out' });
    }
    const module = await this.moduleOf(source, language);
    if (!module.syntaxError) return { source, language, module };
    const { message, location: place } = module.syntaxError;
    return createError('spec_error', `this file does not parse: ${message}`, {
      location: place,
      suggestion: 'correct it',
    });
  }

  /** The file, or why it cannot be read. */
  read(location: string): SourceFile | string {
    const source = this.sources.get(location) ?? this.load(location);
    this.sources.set(location, source);
    return source;
  }

  private load(location: string): SourceFile | string {
    const bytes = this.storage.bytesAt(location);
    const decoded = typeof bytes === 'string' ? bytes : decodeSource(bytes);
    return typeof decoded === 'string' ? decoded : { file: this.shown(location), location, ...decoded };
  }

  async moduleOf(source: SourceFile, language: Language): Promise<Module> {
    const readSource = (location: string): SourceFile | undefined => {
      const found = this.read(location);
      return typeof found === 'string' ? undefined : found;
    };
    const frontEnd =
      this.frontEnds.get(language) ?? language.open({ read: readSource, realPathOf: this.storage.realPathOf });
    this.frontEnds.set(language, frontEnd);
    return (await frontEnd).moduleOf(source);
  }
}
