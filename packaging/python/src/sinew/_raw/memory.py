"""C types, and NumPy memory that holds values of them."""

import ctypes
import math
from abc import ABC, abstractmethod
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .error import Error
from .error_kind import ErrorKind
from .pins import Span, pin

Floats = NDArray[np.float64]

# The axes before an element's own: a length or None for each, or None for any number of axes.
Lead = tuple[int | None, ...] | None

# For each field of a struct, or each struct of an array, the memory that its pointers lead to.
Held = dict[object, list["Memory"]]


class Memory:
    """Values of one C type: a single one, or a C-ordered array of them."""

    def __init__(self, ctype: "CType", bits: NDArray[Any], held: Held | None = None) -> None:
        self.ctype = ctype
        self.bits = bits
        self.held = {} if held is None else held
        self._span: Span | None = None

    @property
    def lead(self) -> tuple[int, ...]:
        return tuple(self.bits.shape[: self.bits.ndim - len(self.ctype.shape)])

    @property
    def pinned_span(self) -> Span:
        """Where the bits lie. From the first time that this is asked, they stay there."""
        if self._span is None:
            self._span = pin(self.bits)
        return self._span

    @property
    def address(self) -> int:
        return self.pinned_span.start

    def held_memory(self) -> list["Memory"]:
        """What the pointers in `bits` lead to."""
        return [target for targets in list(self.held.values()) for target in targets]

    def private_copy(self) -> "Memory":
        """The same values, which stay as they are whatever another thread does to these."""
        return Memory(self.ctype, self.bits.copy(), dict(self.held))

    @property
    def value(self) -> Any:
        return self.ctype.decode(self.bits)

    @property
    def floats(self) -> Floats:
        floats: Floats = self.value
        return floats

    @property
    def frozen(self) -> NDArray[Any]:
        """The values as a read-only array, since writing to a copy would change nothing."""
        values: NDArray[Any] = self.value
        values.flags.writeable = False
        return values

    def addresses(self) -> NDArray[np.uintp]:
        """The address of each element."""
        places = np.arange(math.prod(self.lead), dtype=np.uintp).reshape(self.lead)
        return np.asarray(places * np.uintp(self.ctype.size) + np.uintp(self.address))

    def __getstate__(self) -> dict[str, Any]:
        """A copy lies elsewhere, so no address may go with it."""
        if self.ctype.holds_pointers:
            raise TypeError("this object points into its own memory, so it cannot be copied")
        return {"ctype": self.ctype, "bits": self.bits}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickle can hand over an array that is read-only, or that its caller still holds.
        Memory.__init__(self, state["ctype"], np.array(state["bits"], order="C"))

    def __len__(self) -> int:
        return len(self.bits)

    def __getitem__(self, key: int | slice) -> Self:
        """A view of one element, or of a run with no step."""
        view = object.__new__(type(self))
        Memory.__init__(view, self.ctype, self.bits[key, ...], self.held)
        return view


class CType(ABC):
    """How values of one C type lie in memory, and how they are converted."""

    holds_pointers = False

    def __init__(self, dtype: DTypeLike, shape: tuple[int, ...] = ()) -> None:
        self.dtype: np.dtype[Any] = np.dtype(dtype)
        self.shape = shape
        self.size = self.dtype.itemsize * math.prod(shape)

    @abstractmethod
    def encode(self, value: Any, name: str, lead: Lead) -> Memory:
        """Checks and converts a value. A refusal calls it `name`."""

    @abstractmethod
    def decode(self, bits: NDArray[Any]) -> Any:
        """What the bits stand for."""

    def stores_as_is(self, value: object) -> bool:
        """Whether a single value is its own bits, so that `encode` has nothing to do."""
        return False

    def many(self, values: object, name: str, count: int | None = None) -> Memory:
        """A list of values, which must be `count` long if that is given."""
        return self.encode(values, name, (count,))

    def zeros(self, *lead: int) -> Memory:
        return Memory(self, np.zeros(lead + self.shape, self.dtype))

    def passed_as(self) -> Any:
        """The ctypes type of an argument."""
        return np.ctypeslib.as_ctypes_type(self.dtype)


class Length(NamedTuple):
    """How long a buffer is: `factor` elements for each that another member counts.

    Attributes:
        counter: That member, such as "mesh.vertex_count"; empty in a struct whose taker counts.
        element: What a stream holds.
    """

    counter: str
    factor: int = 1
    element: CType | None = None

    def elements(self, members: Any, from_taker: int = 0) -> int:
        if not self.counter:
            return self.factor * from_taker
        for name in self.counter.split("."):
            # The library refuses a null struct before it reads what that would count.
            members = None if members is None else members[name]
        return 0 if members is None else self.factor * int(members)


def check_shape(found: tuple[int, ...], name: str, lead: Lead, element: tuple[int, ...]) -> None:
    free = (None,) * max(len(found) - len(element), 0)
    wanted = (free if lead is None else lead) + element
    if found == wanted or (
        len(found) == len(wanted)
        and all(w in (None, f) for f, w in zip(found, wanted, strict=True))
    ):
        return
    shown = str(wanted).replace("None", "n")
    raise Error(ErrorKind.LENGTH_MISMATCH, name, detail=f"the shape is {found}, not {shown}")


class Array(CType):
    """A struct's field of a fixed number of elements."""

    def __init__(self, of: CType, length: int) -> None:
        super().__init__(of.dtype, (length, *of.shape))
        assert not of.holds_pointers, "`borrows` would have to walk it"
        self.of = of

    def encode(self, value: Any, name: str, lead: Lead) -> Memory:
        inner = self.of.encode(value, name, None if lead is None else (*lead, self.shape[0]))
        return Memory(self, inner.bits)

    def decode(self, bits: NDArray[Any]) -> Any:
        return self.of.decode(bits)


class Pointer(CType):
    """A pointer: to `Memory`, to None for null, or to any other value as one element."""

    holds_pointers = True

    def __init__(self, to: CType | None, writable: bool = False) -> None:
        super().__init__(np.uintp)
        self.to = to
        self.writable = writable

    def target(self, value: Any, name: str) -> Memory | None:
        if value is None:
            return None
        to = self.to
        if not isinstance(value, Memory) and to is not None:
            return to.encode(value, name, ())
        if isinstance(value, Memory) and (
            to is None or (to.dtype, to.shape) == (value.ctype.dtype, value.ctype.shape)
        ):
            return value
        raise TypeError(f"{name}: a {type(value).__name__} of this type is not what it points to")

    def encode(self, value: Any, name: str, lead: Lead) -> Memory:
        if (target := self.target(value, name)) is None:
            return self.zeros()
        return Memory(self, np.array(target.address, np.uintp), {name: [target]})

    def decode(self, bits: NDArray[Any]) -> Any:
        return int(bits)

    def passed_as(self) -> Any:
        return ctypes.c_void_p


class Text(Pointer):
    """A C string of UTF-8."""

    def __init__(self) -> None:
        super().__init__(None)

    def target(self, value: Any, name: str) -> Memory:
        return Memory(self, np.frombuffer(utf8(value, name) + b"\0", np.uint8))

    def decode(self, bits: NDArray[Any]) -> Any:
        return ctypes.string_at(int(bits)).decode()


def utf8(text: object, name: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{name}: expected a string, not {type(text).__name__}")
    if "\0" in text or any("\ud800" <= letter <= "\udfff" for letter in text):
        raise Error(ErrorKind.INVALID_NAME, name)
    return str.encode(text)
