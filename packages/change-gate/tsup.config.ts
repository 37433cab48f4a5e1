import { library } from '../../tooling/presets/tsup.ts';

export default library({ entry: { index: 'src/index.ts', gate: 'src/gate/index.ts' } });
