import path from 'node:path';
import type { Unit } from '../../../ir/program.js';
import { Printer } from './claims.js';
import { LOADER, loadingOf } from './loading.js';
import { type ModuleText, quoted } from './source-text.js';

const IMPORTED_IF_USED = ['asyncio', 'datetime', 'decimal', 'dis', 'enum', 'fractions', 'itertools', 'math', 'pytest'];

/** A pytest file that loads the files under test by their paths. */
export class TestFile {
  private readonly modules = new Map<string, string>();
  private readonly counts = new Map<string, number>();
  private readonly topLevel: Printer;

  constructor(
    private readonly location: string,
    taken: readonly string[],
  ) {
    this.topLevel = new Printer(() => '', taken);
  }

  /** The suffix keeps a module's name apart from those of parameters, which are printed before all modules are known. */
  readonly moduleText: ModuleText = (file) => {
    const name = this.modules.get(file) ?? this.topLevel.unused(`${path.basename(file, path.extname(file))}_py`);
    this.modules.set(file, name);
    return name;
  };

  get moduleNames(): string[] {
    return [...this.modules.values()];
  }

  nameFor({ name }: Unit): string {
    this.counts.set(name, (this.counts.get(name) ?? 0) + 1);
    return this.topLevel.unused(`test_${name}_${this.counts.get(name)}`);
  }

  text(purpose: string, helpers: string, tests: readonly string[]): string {
    const fromHere = (target: string): string =>
      `os.path.join(HERE, ${quoted(path.relative(path.dirname(this.location), target).replaceAll(path.sep, '/') || '.')})`;
    const loads = [...this.modules].map(([file, name]) => {
      const loading = loadingOf(file);
      return `${name} = load(${fromHere(file)}, ${quoted(loading.name)}, [${loading.folders.map(fromHere).join(', ')}])`;
    });
    const used = IMPORTED_IF_USED.filter((name) => new RegExp(`\\b${name}\\.`).test(helpers + tests.join()));
    const imports = [...used, 'importlib.machinery', 'importlib.util', 'os', 'sys'].sort();
    const head = [
      `"""${purpose}"""`,
      imports.map((name) => `import ${name}`).join('\n'),
      'HERE = os.path.dirname(os.path.abspath(__file__))',
    ];
    return `${[head.join('\n\n'), LOADER, helpers, loads.join('\n'), ...tests].filter(Boolean).join('\n\n\n')}\n`;
  }
}
