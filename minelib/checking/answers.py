"""Reading what a function returned, so that any fair way to write the same answer is equal."""

import re
from collections.abc import Iterable, Mapping, Set
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from numbers import Number, Real
from typing import Any

import numpy as np

MOST_ITEMS = 5000  # No right answer is longer, and a generator may have no end.
LONGEST_TEXT = 400
SIMPLE = {int, bool, float, str, type(None), type(...)}


@dataclass(frozen=True)
class Opaque:
    """A value that is known only by how it is written."""

    text: str

    def __repr__(self) -> str:
        return shorten(self.text)


class WasList(tuple[Any, ...]):
    """It equals a tuple, and is shown with the square brackets that the learner gave it."""

    def __repr__(self) -> str:
        return repr(list(self))


def fresh(value: Any) -> Any:
    """Return a copy that a function may change as it likes. It is quicker than deepcopy."""
    if type(value) in SIMPLE:
        return value
    if type(value) is list:
        return value.copy() if SIMPLE.issuperset(map(type, value)) else list(map(fresh, value))
    return tuple(map(fresh, value)) if type(value) is tuple else deepcopy(value)


def as_is(value: Any) -> Any:
    return value


def as_value(value: Any, depth: int = 3) -> Any:
    """Return plain Python: any sequence becomes a list, and NumPy's numbers become Python's."""
    if type(value) in SIMPLE:
        return value if value == value else Opaque("nan")  # NaN is not even equal to itself.
    if isinstance(value, np.ndarray | np.generic):
        return as_value(value.tolist(), depth)
    if isinstance(value, Number | str):
        return value if value == value else Opaque("nan")
    if not depth or not isinstance(value, Iterable) or isinstance(value, bytes):
        return Opaque(re.sub(" at 0x\\w+", "", repr(value)))  # The address differs each time.
    if isinstance(value, Mapping):
        return {key: as_value(item, depth - 1) for key, item in value.items()}
    if isinstance(value, Set):
        return set(value)
    return [as_value(item, depth - 1) for item in islice(value, MOST_ITEMS)]


def as_tuple(value: Any) -> Any:
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value
    items = as_value(value, 1)
    if type(value) is list and (not items or Opaque in map(type, items)):
        return WasList(items)  # Here the brackets may be the very fault.
    return tuple(items) if isinstance(items, list) else items


def as_unordered(value: Any) -> Any:
    """Return a collection as a sorted list. An item that is in it twice stays twice."""
    if not isinstance(value, Iterable) or isinstance(value, str):
        return as_value(value)
    items = list(map(as_tuple, islice(value, MOST_ITEMS)))
    try:
        return sorted(items)
    except TypeError:
        return items


def as_text(value: Any) -> Any:
    return str(value).removesuffix("\n") if isinstance(value, str) else as_value(value)


def as_rounded(value: Any) -> Any:
    """Round fractions, whose last digits depend on the order of the arithmetic."""
    value = as_value(value)
    if isinstance(value, list):
        return [as_rounded(item) for item in value]
    is_number = isinstance(value, Real | Decimal) and abs(value) < 10**9  # type: ignore[operator]
    return round(float(value), 6) if is_number and type(value) is not int else value


def is_table(value: Any, ragged: bool = False) -> bool:
    """Tell whether this is a list of rows, of one length, that hold plain values."""
    if type(value) is not list or not value or any(type(row) is not list for row in value):
        return False
    is_even = len(set(map(len, value))) == 1 and len(value[0]) > 0
    return (ragged or is_even) and all(SIMPLE.issuperset(map(type, row)) for row in value)


def brief(value: Any, most: int = 60) -> str:
    """Return a value on one short line."""
    try:
        return shorten(repr(value), most, lines=1).replace("`", "'")
    except Exception:  # Such as a number of thousands of digits, or a `__repr__` with a fault.
        return f"<{type(value).__name__}>"


def shown(value: Any) -> str:
    """Return a value as a learner should see it: each row on a line."""
    try:
        if isinstance(value, str) and "\n" in value.strip():
            return shorten(value, 700)
        if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
            return shorten("[" + ",\n ".join(map(repr, value)) + "]")
        return shorten(repr(value))
    except ValueError:  # Python refuses to print a number of thousands of digits.
        return "a number too long to print"


def shorten(text: str, most: int = LONGEST_TEXT, lines: int = 18) -> str:
    """Cut to a readable length, and spell out characters that a terminal would obey."""
    kept = "\n".join(text[:most].split("\n")[:lines])
    safe = "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in kept)
    return safe if kept == text else f"{safe} …"
