import { init } from 'sinew';

import { mouth } from './mouth.js';
import { paint } from './paint.js';
import { Panel } from './panel.js';
import { reach } from './reach.js';
import { weights } from './weights.js';

await init();
for (const [id, start] of Object.entries({ reach, mouth, weights, paint })) start(new Panel(id));
