export default {
  roots: ['apps', 'libs', 'test'],
  testRegex: '\\.spec\\.ts$',
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': ['ts-jest', { useESM: true }] },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  testEnvironmentOptions: { customExportConditions: ['source', 'node', 'node-addons'] },
  globalSetup: './test/support/global-setup.js',
  globalTeardown: './test/support/global-teardown.js',
  setupFiles: ['./test/support/share-nest.ts', './test/support/quiet-provider.js'],
  testTimeout: 90_000,
  maxWorkers: 2,
  // Jest never frees the ES modules of a finished file.
  workerIdleMemoryLimit: '1500MB',
};
