import { existsSync } from 'node:fs';
import path from 'node:path';

export function findUp(relativePath: string, folder: string): string | undefined {
  const candidate = path.join(folder, relativePath);
  if (existsSync(candidate)) return candidate;
  const parent = path.dirname(folder);
  return parent === folder ? undefined : findUp(relativePath, parent);
}
