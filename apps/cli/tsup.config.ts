import { library } from '../../tooling/presets/tsup.ts';

export default library({ entry: ['src/isl.ts'], dts: false });
