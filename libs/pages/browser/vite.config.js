// Replaces the compiler's copy of the worker with one that holds its imports.
export default {
  build: {
    outDir: '../../../dist/browser',
    emptyOutDir: false,
    license: { fileName: 'licences.md' },
    reportCompressedSize: false,
    rolldownOptions: {
      input: `${import.meta.dirname}/challenge-worker.ts`,
      output: { entryFileNames: '[name].js' },
    },
  },
};
