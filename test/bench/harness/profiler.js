import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';

const FOLDER = join(import.meta.dirname, '../profiles');

function packageOf({ url, functionName }) {
  if (url.startsWith('node:')) return 'node';
  const [, name] = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(url) ?? /\/dist\/(\w+\/[^/]+)/.exec(url) ?? [];
  return name ?? (url ? 'the benchmark' : /^\(/.test(functionName) ? functionName : 'native code');
}

function functionOf({ url, functionName, lineNumber }) {
  const place = url && `${url.replace(/.*\/(node_modules|dist|test)\//, '')}:${lineNumber + 1}`;
  return `${functionName || '(anonymous)'} ${place}`.trim();
}

/** One V8 CPU profile of a server's main thread, over any number of rounds. */
export class Profiler {
  #profile = { nodes: [], samples: [], timeDeltas: [] };

  constructor(server, name) {
    Object.assign(this, { server, name });
  }

  start() {
    return this.server.call('startProfile');
  }

  /** Hangs the round's tree under the root of the first. */
  async stop() {
    const { nodes, samples, timeDeltas } = await this.server.call('stopProfile');
    const all = this.#profile;
    const offset = all.nodes.reduce((most, { id }) => Math.max(most, id), 0);
    const moved = nodes.map((node) => ({
      ...node,
      id: node.id + offset,
      children: node.children?.map((id) => id + offset),
    }));
    const rootId = moved[0].id;
    if (offset > 0) all.nodes[0].children.push(...moved.shift().children);
    all.nodes = all.nodes.concat(moved);
    all.samples = all.samples.concat(
      samples.map((id) => (id + offset === rootId ? all.nodes[0].id : id + offset)),
    );
    // The first gap is the profiler's own start.
    all.timeDeltas = all.timeDeltas.concat(0, timeDeltas.slice(1));
  }

  save() {
    const endTime = this.#profile.timeDeltas.reduce((sum, delta) => sum + delta, 0);
    const file = join(FOLDER, `${this.name}.cpuprofile`);
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(file, JSON.stringify({ ...this.#profile, startTime: 0, endTime }));
    return {
      file: relative('.', file),
      packages: this.#top(packageOf, 15),
      functions: this.#top(functionOf, 25),
    };
  }

  #top(nameOf, count) {
    const { nodes, samples } = this.#profile;
    const names = new Map(nodes.map(({ id, callFrame }) => [id, nameOf(callFrame)]));
    const hits = new Map();
    for (const id of samples) hits.set(names.get(id), (hits.get(names.get(id)) ?? 0) + 1);
    return [...hits]
      .map(([name, hit]) => ({ name, percent: (100 * hit) / samples.length }))
      .sort((a, b) => b.percent - a.percent)
      .slice(0, count);
  }
}
