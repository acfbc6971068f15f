"""Calling the library."""

import math
from typing import Any, Generic, TypeVar

import numpy as np

from .borrows import Borrows
from .error import Error, checked
from .library import LIBRARY
from .memory import CType, Length, Memory, Pointer

R = TypeVar("R")


class Export(Generic[R]):
    """A C function. Callers leave out its `error` argument, and a refusal raises `Error`.

    `lengths` names the parameters that lead to more than one element.
    """

    def __init__(
        self, name: str, result: CType, /, *parameters: tuple[str, CType], **lengths: Length
    ) -> None:
        self.name = name
        self._result = result
        self._refuses = bool(parameters) and parameters[-1][0] == "error"
        self._parameters = parameters[:-1] if self._refuses else parameters
        self._lengths = lengths
        self._function = LIBRARY[name]
        self._function.restype = result.passed_as()
        self._function.argtypes = [ctype.passed_as() for _, ctype in parameters]

    def __call__(self, *arguments: object) -> R:
        # Converting can run the caller's code, so nothing is measured until all of it has run.
        passed: list[Any] = []
        values: dict[str, Any] = {}
        pointers: list[tuple[str, Pointer, Memory]] = []
        for (name, ctype), argument in zip(self._parameters, arguments, strict=True):
            if ctype.stores_as_is(argument):
                word = values[name] = argument
            elif not isinstance(ctype, Pointer):
                word = values[name] = ctype.encode(argument, name, ()).bits.item()
            elif (target := ctype.target(argument, name)) is None:
                word = values[name] = None
            else:
                if target.ctype.holds_pointers and not ctype.writable:
                    target = target.private_copy()
                pointers.append((name, ctype, target))
                word, values[name] = target.address, target.bits
            passed.append(word)

        borrows = Borrows()
        for name, pointer, target in pointers:
            length = self._lengths.get(name)
            borrows.add(name, pointer, target, length, length.elements(values) if length else 1)
        returned = borrows.during(lambda: self._invoke(passed))
        result: R = self._result.decode(np.array(returned, self._result.dtype))
        return result

    def each(self, *arguments: object) -> Memory:
        """The results for arguments that broadcast as NumPy's do.

        A function that can refuse has its result as its last argument, which is left out here.
        """
        if self._lengths:
            raise TypeError(f"{self.name} takes arrays already")
        parameters = self._parameters[:-1] if self._refuses else self._parameters
        inputs = [
            _element(ctype).encode(argument, name, None)
            for (name, ctype), argument in zip(parameters, arguments, strict=True)
        ]
        lead = np.broadcast_shapes(*(memory.lead for memory in inputs))
        borrows, columns = Borrows(), []
        for (name, ctype), memory in zip(parameters, inputs, strict=True):
            if isinstance(ctype, Pointer):
                borrows.add(name, ctype, memory, None, math.prod(memory.lead))
            columns.append(memory.addresses() if isinstance(ctype, Pointer) else memory.bits)
        out = (_element(self._parameters[-1][1]) if self._refuses else self._result).zeros(*lead)
        if self._refuses:
            columns.append(out.addresses())
        rows = zip(
            *(np.broadcast_to(column, lead).ravel().tolist() for column in columns), strict=True
        )
        results: list[Any] = []
        try:
            borrows.during(lambda: results.extend(map(self._invoke, rows)))
        except Error as error:
            raise (error._at(len(results)) if lead else error) from None
        if not self._refuses:
            out.bits[...] = np.reshape(results, lead)
        return out

    def _invoke(self, passed: Any) -> Any:
        return checked(self._function, *passed) if self._refuses else self._function(*passed)


def _element(ctype: CType) -> CType:
    return ctype.to if isinstance(ctype, Pointer) and ctype.to is not None else ctype
