// Servos have no class of their own, so they show how `native` reaches any function of sinew.h.

import { Block, init, native } from 'sinew';

await init();

const quarter = Math.PI / 2;
const servos = new Block('servo', [{
  version: 1, minUs: 500, maxUs: 2500, travel: Math.PI, zero: quarter, ratio: 1,
  minAngle: -quarter, maxAngle: quarter, maxSpeed: quarter,
}]);
const [states, pulses] = [new Block('servo_state', 1), new Block('servo_pulse', 1)];

native.call('servo_start', { delayUs: 0, staggerUs: 0, states });
native.call('servo_set_goals', { goals: [quarter / 2], states });
for (let frame = 0; frame < 50; frame++) native.call('servo_update', { servos, elapsedUs: 20000, states, pulses });
const { isSettled } = native.get('servo_inspect', { state: states }, 'out');

if (!isSettled || pulses.get(0).microseconds !== 2000) throw new Error('the servo is not at 45 degrees');
console.log('settled at 2000 us');
