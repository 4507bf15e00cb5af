import { fork } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';

const AGENT = new URL('../processes/agent.js', import.meta.url).href;

/** A process with production settings, whose output goes to a file. `call` runs what it has put on `offer`. */
export class Child {
  #waiting = new Map();
  #calls = 0;

  constructor(module, { args = [], folder, log, environment }) {
    const output = openSync(log, 'a');
    this.process = fork(module, args, {
      cwd: folder,
      env: { NODE_ENV: 'production', ...environment },
      execArgv: ['--import', AGENT],
      stdio: ['ignore', output, output, 'ipc'],
    });
    closeSync(output);
    this.process.on('message', ({ id, ...answer }) => this.#waiting.get(id)(answer));
    this.exited = once(this.process, 'exit');
    this.failure = this.exited.then(([code, signal]) => {
      throw new Error(`${module} ended with ${code ?? signal}:\n${readFileSync(log).subarray(-3000)}`);
    });
    this.failure.catch(() => {});
  }

  async call(method, ...args) {
    const id = this.#calls++;
    const answer = new Promise((resolve) => this.#waiting.set(id, resolve));
    // A closed channel is told by `failure`, with the log.
    this.process.send({ id, method, args }, () => {});
    const { result, error } = await Promise.race([answer, this.failure]);
    this.#waiting.delete(id);
    if (error) throw new Error(error);
    return result;
  }

  stop() {
    this.process.kill('SIGKILL');
    return this.exited;
  }
}
