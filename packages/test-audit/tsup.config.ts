import { library } from '../../tooling/presets/tsup.ts';

export default library({
  entry: { index: 'src/index.ts', internal: 'src/internal.ts', mutate: 'src/mutate/index.ts' },
});
