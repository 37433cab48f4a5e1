import { library } from '../../tooling/presets/tsup.ts';

export default library({
  entry: ['src/index.ts', 'src/internal.ts', 'src/values.ts', 'src/text.ts'],
  format: ['esm', 'cjs'],
});
