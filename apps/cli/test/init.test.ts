import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { BANK_SPEC } from '../../../tooling/support/bank.js';
import { folderWith, project } from '../../../tooling/support/projects.js';
import { isl } from './isl.js';

const configIn = (folder) => JSON.parse(readFileSync(path.join(folder, 'isl.config.json'), 'utf8'));

it('writes a start that a wrapped function proves', () => {
  const body = `const { record } = require('@isl-lang/trace-collector/record');
    const withdraw = record('Withdraw', ({ balance, amount }) => {
      if (amount > balance) throw Object.assign(new Error(), { code: 'INSUFFICIENT_FUNDS' });
      return { balance: balance - amount };
    });
    it('works', () => { withdraw({ balance: 5, amount: 2 }); assert.throws(() => withdraw({ balance: 1, amount: 2 })); });`;
  const manifest = '\ufeff{ "name": "@acme/order-service", "scripts": { "test": "node --test" } }';
  const folder = project('node:test', { 'a.test.js': body }, { files: { 'package.json': manifest } });
  const { status, stdout } = isl(folder, ['init']);
  expect(status).toBe(0);
  expect(stdout).toContain('specs/order-service.isl');
  expect(stdout).toContain("require('@isl-lang/trace-collector/record')");
  expect(configIn(folder)).toEqual({ version: 1, spec: ['specs'], tests: { framework: 'node:test' } });
  expect(isl(folder, ['verify', '--format', 'json']).json).toMatchObject({
    verdict: 'PROVEN',
    domain: 'OrderService',
    warnings: [],
  });
});

it('takes up the specs that it finds, and says what else is missing', () => {
  const folder = folderWith({ 'docs/bank.isl': BANK_SPEC, 'package.json': '{ "type": "module" }' });
  expect(isl(folder, ['init']).stdout).toMatch(/Add the recorder.*import \{ record \}.*tests\.framework/s);
  expect(configIn(folder).spec).toEqual(['docs']);
  expect(readdirSync(folder)).not.toContain('specs');
});

it.each(['../../x', '123', 'é "}', ''])('gives a project named %j a valid spec', (name) => {
  const folder = folderWith({ 'package.json': JSON.stringify({ name }) });
  isl(folder, ['init']);
  expect(isl(folder, ['check']).stdout).toContain('3 clauses: 0 errors, 0 warnings');
});

it('overwrites nothing', () => {
  const folder = folderWith({ 'isl.config.json': '{}' });
  expect(isl(folder, ['init']).status).toBe(1);
  expect([readdirSync(folder), configIn(folder)]).toEqual([['isl.config.json'], {}]);
});
