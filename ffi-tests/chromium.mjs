// Finds the browser for the tests: CHROMIUM names it, or else it is looked for on PATH.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  if (!found) throw new Error('Chromium is not on PATH: install it, or set CHROMIUM');
  return found;
}
