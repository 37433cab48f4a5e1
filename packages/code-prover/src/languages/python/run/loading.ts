import { readFileSync } from 'node:fs';
import path from 'node:path';
import { DISK } from '../../../files/storage.js';
import { isPackage, rootAbove } from '../module/imports.js';

/** How Python gets at a file, so that its own imports work as the front end read them. */
export interface Loading {
  /** To put in front of `sys.path`. */
  folders: string[];
  /** Dotted, if it is part of a package. */
  name: string;
}

function textOf(location: string): string {
  try {
    return readFileSync(location, 'utf8');
  } catch {
    return '';
  }
}

export function loadingOf(location: string): Loading {
  const folder = path.dirname(location);
  const dots = [...textOf(location).matchAll(/^[ \t]*from[ \t]*(\.+)/gm)].map(([, found = '']) => found.length);
  // A relative import needs a package around the file, even where no `__init__.py` makes one.
  const levels = Math.max(isPackage(folder, DISK) ? 1 : 0, ...dots);
  const root = rootAbove(path.resolve(folder, '../'.repeat(levels)), DISK);
  const parts = path.relative(root, location).replace(/\.py$/i, '').split(path.sep);
  return {
    folders: [...new Set([rootAbove(folder, DISK), root])],
    name: parts.filter((each) => each !== '__init__').join('.'),
  };
}

/**
 * Python source. A file on its own is loaded by its path, since its name may be that of a standard module or of
 * another file.
 */
export const LOADER = `def load(location, name, folders):
    """Imports the file at a path, once."""
    location = os.path.realpath(location)
    for module in list(sys.modules.values()):
        if os.path.realpath(getattr(module, "__file__", None) or "") == location:
            return module
    sys.path[:0] = [os.path.abspath(folder) for folder in folders]
    if os.path.splitext(os.path.basename(location))[0] != name:
        return importlib.import_module(name)
    while name in sys.modules:
        name += "_"
    loader = importlib.machinery.SourceFileLoader(name, location)
    spec = importlib.util.spec_from_file_location(name, location, loader=loader)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module`;
