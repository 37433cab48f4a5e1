import * as fc from 'fast-check';

// A fixed seed keeps CI repeatable. Set FC_SEED and FC_RUNS to search further.
fc.configureGlobal({ seed: Number(process.env.FC_SEED ?? 20260301), numRuns: Number(process.env.FC_RUNS ?? 200) });
