// npm run bench -- [--json] [case ...]
// A case is a file in cases/ that exports `run()`, whose result says whether it `passed`, and `format(result)`.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';

const known = readdirSync(new URL('cases', import.meta.url))
  .filter((file) => file.endsWith('.js'))
  .map((file) => file.slice(0, -'.js'.length));

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      options: { json: { type: 'boolean' } },
      allowPositionals: true,
    });
    const unknown = positionals.find((name) => !known.includes(name));
    if (unknown !== undefined) throw new Error(`There is no case "${unknown}".`);
    return { json: values.json, names: positionals.length > 0 ? positionals : known };
  } catch (error) {
    console.error(`${error.message}\nUsage: npm run bench -- [--json] [${known.join(' | ')}]`);
    process.exit(2);
  }
}

const { json, names } = readArguments();
const machine = { cpu: cpus()[0]?.model, cores: availableParallelism(), node: process.version };
if (!json) console.log(`${machine.cores} cores of ${machine.cpu}, Node ${machine.node}`);

const cases = {};
for (const name of names) {
  const { run, format } = await import(`./cases/${name}.js`);
  cases[name] = await run();
  if (!json) console.log(`\n${name}: ${format(cases[name])}`);
  if (!cases[name].passed) process.exitCode = 1;
}
if (json) console.log(JSON.stringify({ machine, cases }, null, 2));
