// node in_browser.js SITE PICTURES
// Works the playground by mouse and by touch, and then prints the scenario's digests as the browser
// finds them. Screenshots go to the folder PICTURES.

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { withPlayground } from './browser.js';
import { workPlayground } from './playground.js';

const [site, pictures] = process.argv.slice(2);

await withPlayground(site, async (page) => {
  await workPlayground(page, (name, shown = page) => shown.locator('body').screenshot({ path: join(pictures, `${name}.png`) }));
  await page.route('**/scenario.js', (route) => route.fulfill({ path: fileURLToPath(new URL('scenario.js', import.meta.url)) }));
  console.log(await page.evaluate(async () => (await import('/scenario.js')).run()));
});
