// For all JavaScript in the repository. Paths are from its top, where ESLint is run.

import js from '@eslint/js';
import globals from 'globals';

const IN_BROWSERS = ['examples/playground/site/**', 'ffi-tests/three/*page.js'];
const ANYWHERE = ['packaging/web/**', 'examples/web/**', 'ffi-tests/web/replay.js'];

export default [
  { ignores: ['**/target/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: IN_BROWSERS, languageOptions: { globals: globals.browser } },
  { files: ANYWHERE, languageOptions: { globals: globals['shared-node-browser'] } },
  { ignores: [...IN_BROWSERS, ...ANYWHERE], languageOptions: { globals: globals.nodeBuiltin } },
];
