// The floor for checking traces: read every file of a folder synchronously, and parse it as JSON or JSON lines.
import { closeSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';

const folder = process.argv[2];
const buffer = Buffer.allocUnsafe(64 * 1024);

function parseLines(file) {
  const descriptor = openSync(file, 'r');
  let rest = '';
  for (let count = readSync(descriptor, buffer); count > 0; count = readSync(descriptor, buffer)) {
    const lines = (rest + buffer.toString('utf8', 0, count)).split('\n');
    rest = lines.pop();
    for (const line of lines) JSON.parse(line);
  }
  closeSync(descriptor);
}

for (const name of readdirSync(folder)) {
  if (name.endsWith('.jsonl')) parseLines(`${folder}/${name}`);
  else JSON.parse(readFileSync(`${folder}/${name}`, 'utf8'));
}
