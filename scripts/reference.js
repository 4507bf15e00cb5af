// Writes the tables of docs/rate-limits.md from the built code. With --check it fails if they are stale.
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { DIMENSIONS, formatRule, POLICIES, PRESETS } from '#rate-limiting';

const PAGE = new URL('../docs/rate-limits.md', import.meta.url);

const code = (text) => `\`${text}\``;
const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

function describeRule(rule) {
  if (!rule) return '';
  return [formatRule(rule), rule.signalOnly && 'signal only', rule.pool && `pool ${code(rule.pool)}`]
    .filter(Boolean)
    .join(', ');
}

function policies() {
  const columns = DIMENSIONS.filter((dimension) => dimension !== 'publicClient');
  const rows = Object.entries(POLICIES).map(([name, { guards, cells }]) => [
    code(name),
    guards,
    ...columns.map((dimension) => describeRule(cells[dimension])),
  ]);
  return table(['Policy', 'Counts', ...columns], rows);
}

function presets() {
  const rows = Object.entries(PRESETS).flatMap(([preset, { policies: changes, ...switches }]) => {
    const policiesByChange = new Map();
    for (const [policy, cells] of Object.entries(changes)) {
      const change = Object.entries(cells)
        .map(([dimension, rule]) => `${code(dimension)} ${describeRule(rule)}`)
        .join('; ');
      policiesByChange.set(change, [...(policiesByChange.get(change) ?? []), code(policy)]);
    }
    return [
      ...[...policiesByChange].map(([change, names]) => [code(preset), names.join(', '), change]),
      ...Object.entries(switches).map(([name, value]) => [
        code(preset),
        '',
        `${code(name)} is ${code(typeof value === 'string' ? value : JSON.stringify(value))}`,
      ]),
    ];
  });
  return table(['Preset', 'Policies', 'Differs from `standard`'], rows);
}

const TABLES = { policies, presets };
const current = readFileSync(PAGE, 'utf8');
const filled = current.replace(
  /(<!-- generated: (\w+) -->)[^]*?(<!-- end -->)/g,
  (_, start, name, end) => `${start}\n\n${TABLES[name]()}\n\n${end}`,
);
const fresh = await format(filled, { ...(await resolveConfig(PAGE)), parser: 'markdown' });

if (!process.argv.includes('--check')) {
  writeFileSync(PAGE, fresh);
} else if (fresh !== current) {
  console.error('docs/rate-limits.md is stale. Run: npm run docs');
  process.exitCode = 1;
}
