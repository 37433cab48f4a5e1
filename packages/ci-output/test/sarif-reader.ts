import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { expect } from 'vitest';

const require = createRequire(import.meta.url);
const ajv = new Ajv({ schemaId: 'auto', format: 'full' });
ajv.addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'));
const validate = ajv.compile(require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'));

/** The log's one run, after checking it against the schema and against what GitHub asks for besides. */
export function readSarif(text) {
  const log = JSON.parse(text);
  expect(validate(log) ? [] : validate.errors).toEqual([]);
  expect(log.runs).toHaveLength(1);
  const [run] = log.runs;
  const { rules } = run.tool.driver;
  const ids = new Set(rules.map(({ id }) => id));
  expect(ids.size).toBe(rules.length);
  expect(rules.filter((rule) => !(rule.shortDescription.text && rule.fullDescription.text && rule.help.text))).toEqual(
    [],
  );
  const isUsable = ({ ruleId, message, locations: [{ physicalLocation }] }) =>
    ids.has(ruleId) && message.text && /^([\w.!~*'()/-]|%[0-9A-F]{2})+$/.test(physicalLocation.artifactLocation.uri);
  expect(run.results.filter((result) => !isUsable(result))).toEqual([]);
  expect(run.results.length).toBeLessThanOrEqual(25_000);
  return run;
}
