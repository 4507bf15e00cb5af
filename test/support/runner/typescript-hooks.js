// Lets Node run the tests. Where they import a source file that is built, they get the build, which is what ships.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const ROOT = new URL('../../../', import.meta.url).href;
const typescript = createRequire(import.meta.url)('typescript');
const compilerOptions = { module: 'esnext', target: 'es2023', isolatedModules: true, inlineSourceMap: true };

const isTypeScript = (url) => url !== undefined && new URL(url).pathname.endsWith('.ts');

export function resolve(specifier, context, next) {
  if (!specifier.startsWith('.') || !isTypeScript(context.parentURL)) return next(specifier, context);
  const named = new URL(specifier, context.parentURL).href;
  const candidates = [named.replace(ROOT, `${ROOT}dist/`), named.replace(/\.js$/, '.ts')];
  return next(candidates.find((url) => existsSync(new URL(url))) ?? specifier, context);
}

export function load(url, context, next) {
  if (!isTypeScript(url)) return next(url, context);
  const fileName = fileURLToPath(url);
  const { outputText } = typescript.transpileModule(readFileSync(fileName, 'utf8'), {
    fileName,
    compilerOptions,
  });
  return { format: 'module', source: outputText, shortCircuit: true };
}
