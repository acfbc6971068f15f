// An arm reaches for a point.

import { Rig3, init } from 'sinew';

await init();

// Shoulder, elbow and hand, in metres.
const arm = new Rig3([{}, { parent: 0, position: [0, 0.35, 0] }, { parent: 1, position: [0, 0.3, 0] }]);
arm.reach([0, 1, 2], [0.3, 0.4, 0.1]);
console.log('hand at', ...arm.position(2).map((part) => part.toFixed(3)));
