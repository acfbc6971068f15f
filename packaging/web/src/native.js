// Every function of sinew.h, by its name without the prefix and with its arguments named in camel
// case.
//
// This is the one part of the package that can corrupt memory. A number stands for an address here,
// and is not checked. Nor are the pointers that a Block holds, nor anything given to `exports()`.

import { calls } from './calls.js';

export { bytesInUse, exports } from './heap.js';

export const { call, find, get } = calls(true);
