// Writes docs/schemas from the zod schemas of the built packages. With --check, fails if they are out of date.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { policySchema } from '../packages/agent-guard/dist/index.js';
import { lockSchema } from '../packages/change-gate/dist/index.js';
import { callSchema, verificationResultSchema } from '../packages/evidence/dist/index.js';
import { serve } from '../packages/gateway/dist/index.js';
import { manifestSchema } from '../packages/proof-bundle/dist/index.js';
import { proofIndexSchema } from '../packages/smt-bridge/dist/internal.js';
import { configFileSchema } from '../packages/verify-pipeline/dist/index.js';

const SCHEMAS = {
  trace: ['One recorded call: one line of an isl trace', callSchema],
  config: ['isl.config.json', configFileSchema],
  lock: ['isl.lock.json', lockSchema],
  policy: ['A policy of isl firewall', policySchema],
  manifest: ['manifest.json of a proof bundle', manifestSchema],
  proofs: ['proofs/index.json of a proof bundle', proofIndexSchema],
  result: ['The result of an isl command, as --format json prints it', verificationResultSchema],
};

const folder = path.join(import.meta.dirname, '../docs/schemas');
mkdirSync(folder, { recursive: true });
const server = await serve({ port: 0 });
const documents = [
  ...Object.entries(SCHEMAS).map(([name, [title, schema]]) => [
    `${name}.schema.json`,
    { title, ...schema.toJSONSchema({ io: 'input' }) },
  ]),
  ['openapi.json', await (await fetch(`${server.url}/openapi.json`)).json()],
];
await server.close();

for (const [name, document] of documents) {
  const [file, text] = [path.join(folder, name), `${JSON.stringify(document, null, 2)}\n`];
  if (!process.argv.includes('--check')) writeFileSync(file, text);
  else if (readFileSync(file, 'utf8') !== text) {
    console.error(`${name} is out of date; run 'pnpm schemas'`);
    process.exitCode = 1;
  }
}
