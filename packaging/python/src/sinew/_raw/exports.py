"""Calling the library."""

import ctypes
from typing import Any, Generic, TypeVar

import numpy as np

from .error import Error
from .error_kind import ErrorKind
from .library import LIBRARY
from .memory import CType, Memory, Pointer

R = TypeVar("R")

_NO_INDEX = 0xFFFF_FFFF


class _Fault(ctypes.Structure):
    _fields_ = (
        ("subject", ctypes.c_char_p),
        ("status", ctypes.c_int32),
        ("index", ctypes.c_uint32),
        ("reserved", ctypes.c_uint32 * 2),
    )


class Export(Generic[R]):
    """A C function. Callers leave out its `error` argument, and a refusal raises `Error`."""

    def __init__(self, name: str, result: CType, *parameters: tuple[str, CType]) -> None:
        self.name = name
        self._result = result
        self._refuses = bool(parameters) and parameters[-1][0] == "error"
        self._parameters = parameters[:-1] if self._refuses else parameters
        self._function = LIBRARY[name]
        self._function.restype = result.passed_as()
        self._function.argtypes = [ctype.passed_as() for _, ctype in parameters]

    def __call__(self, *arguments: object) -> R:
        passed, held = [], []
        for (name, ctype), argument in zip(self._parameters, arguments, strict=True):
            if isinstance(ctype, Pointer):
                target = ctype.target(argument, name)
                held.append(target)
                passed.append(None if target is None else target.address)
            else:
                passed.append(ctype.encode(argument, name, ()).bits.item())
        result: R = self._result.decode(np.array(self._invoke(passed), self._result.dtype))
        return result

    def each(self, *arguments: object) -> Memory:
        """The results for arguments that broadcast as NumPy's do.

        A function that can refuse has its result as its last argument, which is left out here.
        """
        parameters = self._parameters[:-1] if self._refuses else self._parameters
        inputs = [
            _element(ctype).encode(argument, name, None)
            for (name, ctype), argument in zip(parameters, arguments, strict=True)
        ]
        lead = np.broadcast_shapes(*(memory.lead for memory in inputs))
        columns = [
            memory.addresses() if isinstance(ctype, Pointer) else memory.bits
            for (_, ctype), memory in zip(parameters, inputs, strict=True)
        ]
        out = (_element(self._parameters[-1][1]) if self._refuses else self._result).zeros(*lead)
        if self._refuses:
            columns.append(out.addresses())
        rows = zip(
            *(np.broadcast_to(column, lead).ravel().tolist() for column in columns), strict=True
        )
        results: list[Any] = []
        try:
            for row in rows:
                results.append(self._invoke(row))
        except Error as error:
            raise (error._at(len(results)) if lead else error) from None
        if not self._refuses:
            out.bits[...] = np.reshape(results, lead)
        return out

    def _invoke(self, passed: Any) -> Any:
        if not self._refuses:
            return self._function(*passed)
        fault = _Fault()
        status = self._function(*passed, ctypes.byref(fault))
        if status < 0:
            index = None if fault.index == _NO_INDEX else fault.index
            raise Error(ErrorKind(status), (fault.subject or b"").decode(), index)
        return status


def _element(ctype: CType) -> CType:
    return ctype.to if isinstance(ctype, Pointer) and ctype.to is not None else ctype
