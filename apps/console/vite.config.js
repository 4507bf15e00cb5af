import { defineConfig } from 'vite';

// Vite follows NODE_ENV, and `npm test` or a developer's shell must not change what is shipped.
process.env.NODE_ENV = 'production';

export default defineConfig({
  base: '/admin/',
  build: {
    outDir: '../../dist/console',
    emptyOutDir: true,
    license: { fileName: 'licences.md' },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 600,
    // Libraries mark modules with "use client", which means nothing without server components.
    rolldownOptions: {
      onwarn: (warning, warn) => warning.code !== 'MODULE_LEVEL_DIRECTIVE' && warn(warning),
    },
  },
});
