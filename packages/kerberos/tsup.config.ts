import { defineConfig } from 'tsup';
import { packageBuild } from '../../tsup.config.ts';

// The CommonJS build needs `import.meta.url` too.
export default defineConfig(() => ({ ...packageBuild(), shims: true }));
