// @ts-check
// node measure.js IMAGE.uf2 FRAMES
// Runs the image on an emulated RP2040 and prints the pulse widths on GP0 to GP7 in microseconds,
// one line for each 20 ms from the first pulse. A pin with no pulse in a frame shows 0.

import { readFileSync } from 'node:fs';
import { ConsoleLogger, GPIOPinState, LogLevel, Simulator } from 'rp2040js';
import { blockSize, decodeBlock } from 'uf2';

const FLASH = 0x10000000;
const BOOT2_BYTES = 256;
const RP2040_FAMILY = 0xe48bff56;
const PINS = 8;
const CYCLE_NS = 8;
const FRAME_NS = 20e6;
const BOOT_LIMIT_NS = 1e9;

/**
 * The checksum that the boot ROM asks of the second-stage loader: CRC-32/MPEG-2.
 * @param {Uint8Array} bytes
 */
function checksum(bytes) {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  }
  return crc >>> 0;
}

/**
 * Does the boot ROM's work, since the emulator has none.
 * @param {import('rp2040js').RP2040} chip
 * @param {Uint8Array} uf2
 */
function boot(chip, uf2) {
  for (let at = 0; at < uf2.length; at += blockSize) {
    const block = decodeBlock(uf2.slice(at, at + blockSize));
    if (block.boardFamily !== RP2040_FAMILY) throw new Error('the image is not for the RP2040');
    chip.flash.set(block.payload, block.flashAddress - FLASH);
  }
  const vectors = FLASH + BOOT2_BYTES;
  if (checksum(chip.flash.subarray(0, BOOT2_BYTES - 4)) !== chip.readUint32(vectors - 4)) {
    throw new Error('the image has no valid second-stage loader');
  }
  chip.core.VTOR = vectors;
  chip.core.SP = chip.readUint32(vectors);
  chip.core.PC = chip.readUint32(vectors + 4) & ~1;
}

/**
 * @param {Uint8Array} uf2
 * @param {number} frameCount
 * @returns {number[][]} each frame's widths in microseconds
 */
function measure(uf2, frameCount) {
  const { rp2040: chip, clock } = new Simulator();
  chip.logger = new ConsoleLogger(LogLevel.Error);
  boot(chip, uf2);

  const frames = Array.from({ length: frameCount }, () => Array(PINS).fill(0));
  let firstRise = NaN;
  let end = BOOT_LIMIT_NS;
  for (let pin = 0; pin < PINS; pin++) {
    let rise = NaN;
    chip.gpio[pin].addListener((state, before) => {
      if (state === GPIOPinState.High) {
        rise = clock.nanos;
        if (Number.isNaN(firstRise)) [firstRise, end] = [rise, rise + frameCount * FRAME_NS];
      } else if (before === GPIOPinState.High) {
        const frame = Math.round((rise - firstRise) / FRAME_NS);
        if (Math.abs(rise - firstRise - frame * FRAME_NS) > 1000 || frames[frame][pin] !== 0) {
          throw new Error(`GP${pin} is off the 50 Hz beat in frame ${frame}`);
        }
        frames[frame][pin] = (clock.nanos - rise) / 1000;
      }
    });
  }
  while (clock.nanos < end) {
    const asleep = chip.core.waiting;
    clock.tick(asleep ? clock.nanosToNextAlarm || FRAME_NS : chip.core.executeInstruction() * CYCLE_NS);
  }
  if (Number.isNaN(firstRise)) throw new Error('no pulse in the first second');
  return frames;
}

const [image, frameCount] = process.argv.slice(2);
const frames = measure(new Uint8Array(readFileSync(image)), Number(frameCount));
console.log(frames.map((widths) => widths.map((us) => us.toFixed(2)).join(' ')).join('\n'));
