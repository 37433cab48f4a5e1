import type { FrontEnd } from '../../language.js';
import { openCompiled, type Reading } from '../compiled/front-end.js';
import type { ZigFunction } from './module/container.js';
import { contractName } from './module/contract-names.js';
import { ZigModule } from './module/module.js';
import { parseZig } from './syntax/declarations.js';

export function openZig(): Promise<FrontEnd> {
  return openCompiled({
    grammar: parseZig,
    read(file, unitOf): Reading {
      const module = new ZigModule(file, unitOf);
      return {
        definitions: [...module.functions.values()],
        constant: (name, user) => contractName(module, (user as ZigFunction).owner, name),
      };
    },
  });
}
