import { copyFile } from 'node:fs/promises';
import { library } from '../../tooling/presets/tsup.ts';

// The worker is loaded by path, from beside the code that starts it.
export default library({ onSuccess: () => copyFile('src/solver/z3-worker.cjs', 'dist/z3-worker.cjs') });
