export default {
  roots: ['apps', 'libs', 'test'],
  testRegex: '\\.spec\\.ts$',
  // Jest's own runner loads the server's 2,900 modules again for each file. This one loads them once for each worker.
  runner: 'jest-light-runner/child-process',
  transform: {},
  globalSetup: './test/support/runner/global-setup.js',
  globalTeardown: './test/support/runner/global-teardown.js',
  setupFiles: ['typescript', 'time-limit', 'quiet-provider'].map(
    (name) => `./test/support/runner/${name}.js`,
  ),
  maxWorkers: 2,
};
