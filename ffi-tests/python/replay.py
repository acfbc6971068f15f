"""Replays recorded calls through the package. tools/calls/src/recording.rs describes the steps."""

import ctypes
import sys
from pathlib import Path

from sinew._raw import abi

arena = (ctypes.c_uint64 * (12 << 10))()
memory = memoryview(arena).cast("B")


def call(name):
    function = getattr(abi, name.removeprefix("sinew_"))._function
    arguments = [ctype.from_buffer(arena, 8 * at) for at, ctype in enumerate(function.argtypes)]
    result = function(*arguments)
    function.restype.from_buffer(arena).value = result


def replay(steps):
    digest = 2166136261
    for line in steps.splitlines():
        match line.split():
            case "fill", at, count, byte:
                memory[int(at) :][: int(count)] = bytes([int(byte)]) * int(count)
            case "data", at, digits:
                memory[int(at) :][: len(digits) // 2] = bytes.fromhex(digits)
            case "point", at, to:
                address = ctypes.addressof(arena) + int(to)
                ctypes.c_void_p.from_buffer(arena, int(at)).value = address
            case "call", name:
                call(name)
            case "hash", at, count:
                for byte in memory[int(at) :][: int(count)]:
                    digest = (digest ^ byte) * 16777619 % 2**32
            case "print", name:
                print(f"{name} {digest:08x}")


if __name__ == "__main__":
    replay(Path(sys.argv[1]).read_text())
