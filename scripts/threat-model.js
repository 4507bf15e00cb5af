// Fails if a promise in docs/threat-model.md names no test, or one that does not exist.
import { existsSync, readFileSync } from 'node:fs';
import ts from 'typescript';

const PAGE = new URL('../docs/threat-model.md', import.meta.url);
const CITATION = /\]\((\S+\.spec\.ts)\)(?:: "([^"]+)")?/g;

/** The titles of `it(...)` and `it.each(...)(...)`, so not of a test that is skipped or commented out. */
function titlesIn(file) {
  const titles = [];
  const source = ts.createSourceFile(file.pathname, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest);
  const visit = (node) => {
    if (ts.isCallExpression(node) && /^it($|\.each\b)/.test(node.expression.getText(source))) {
      const [title] = node.arguments;
      if (title && ts.isStringLiteralLike(title)) titles.push(title.text);
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return titles;
}

function faultOf([, path, title]) {
  const file = new URL(path, PAGE);
  if (!existsSync(file)) return `${path} does not exist`;
  if (!title) return `${path} is named without a test`;
  return titlesIn(file).includes(title) ? [] : `${path} has no test "${title}"`;
}

const page = readFileSync(PAGE, 'utf8');
const promises = /^## Promises$(.*?)^## /ms.exec(page)?.[1].split(/^- /m).slice(1) ?? [];
const faults = [
  ...(promises.length === 0 ? ['there is no list under "Promises"'] : []),
  ...promises.filter((text) => !text.match(CITATION)).map((text) => `no test holds "${text.split('\n')[0]}"`),
  ...[...page.matchAll(CITATION)].flatMap(faultOf),
];
for (const fault of faults) console.error(`docs/threat-model.md: ${fault}`);
process.exitCode = faults.length > 0 ? 1 : 0;
