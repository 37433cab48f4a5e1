import { library } from '../../tooling/presets/tsup.ts';

export default library({
  entry: { index: 'src/index.ts', 'check-process': 'src/checks/main.ts' },
  dts: { entry: 'src/index.ts' },
});
