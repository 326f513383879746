"""In what way an answer differs from the right one. Both are plain values, as `as_value` gives."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, islice, repeat
from typing import Any

from minelib.checking.answers import WasList, brief, is_table, shorten
from minelib.checking.experiments import Call
from minelib.checking.wording import listed, several

KINDS = {bool: "`True` or `False`", int: "a whole number", float: "a number with a decimal point"}
KINDS |= {str: "text", list: "a list", tuple: "a tuple", set: "a set", dict: "a dictionary"}
KINDS[WasList] = KINDS[list]


def sameness(calls: list[Call]) -> str | None:
    """Say so if the answers hardly vary, where the right ones do."""
    got, expected = ({brief(call[side], 2000): call[side] for call in calls} for side in (1, 2))
    is_few = len(got) == 1 < len(expected) or (len(got) == 2 and len(expected) > 20)
    if is_few and max(map(len, got)) < 40:
        answers = listed([f"`{brief(got[key])}`" for key in sorted(got)], "or")
        return f"the only answer that it ever gave was {answers}"
    sizes, right_sizes = ({size_of(each) for each in side.values()} for side in (got, expected))
    if len(sizes) == 1 and len(right_sizes) > 3 and (size := sizes.pop()):
        return f"its answer always had {size}, whatever the call asked for"
    return None


def size_of(value: Any) -> str:
    if is_table(value):
        return f"{several(len(value), 'row')} of {len(value[0])}"
    return several(len(value), "item") if isinstance(value, list) else ""


def contrasts(got: Any, expected: Any, in_detail: bool = False) -> Iterator[str]:
    """Yield true ways to finish "On this call, ...", the most telling first."""
    yield from in_kind(got, expected, "it")
    if is_number(got) and is_number(expected):
        yield from in_amount(got, expected, "it")
    elif isinstance(got, str) and isinstance(expected, str) and len(got + expected) > 2:
        yield from in_text(got, expected, in_detail)
    elif is_table(got, ragged=True) and is_table(expected):
        yield from in_rows(got, expected, ("row", "value"), in_detail)
    elif type(got) is type(expected) is tuple and len(got) == len(expected) == 2:
        if got[::-1] == expected:
            yield "its two items had changed places"
        for place, one, right in zip(("first", "second"), got, expected, strict=True):
            yield from [f"its {place} item was right"] * (one == right)
        yield from in_numbers(list(got), list(expected))
    elif isinstance(got, list | tuple) and isinstance(expected, list | tuple):
        yield from in_items(list(got), list(expected), in_detail)


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e300


def in_kind(got: Any, expected: Any, it: str) -> Iterator[str]:
    right = KINDS.get(type(expected))
    if type(got) is type(expected) is bool:
        yield f"{it} was `{got}` in place of `{expected}`"
    elif type(got) is not type(expected):
        if right and not (is_number(got) and is_number(expected) and got == int(got)):
            yield f"{it} was {KINDS.get(type(got), f'`{brief(got)}`')}, where {right} is wanted"
    elif isinstance(got, list | tuple) and got and expected:
        inner = "an item in it" if it == "it" else "an inner item"
        wanted = repeat(expected[0]) if len(set(map(type, expected))) == 1 else expected
        pairs = (
            zip(got, wanted, strict=False)
            if wanted is not expected or len(got) == len(wanted)
            else ()
        )
        kinds = (in_kind(*pair, inner) for pair in pairs if set(map(type, pair)) != {bool})
        yield from islice(chain.from_iterable(kinds), 1)


def in_amount(got: float, expected: float, it: str) -> Iterator[str]:
    direction = "large" if got > expected else "small"
    yield f"{it} was {round(abs(got - expected), 6):,} too {direction}"
    if expected and got and (ratio := round(got / expected, 3)) not in (0, 1):
        yield f"{it} was {ratio:g} times the right one"
    if got and expected and math.isclose(got * expected, 1, rel_tol=1e-3):
        yield f"{it} was 1 divided by the right one"
    if got < 0 <= expected:
        yield f"{it} was negative"
    if abs(got - expected) == 1:
        yield f"{it} was out by 1"
    yield f"{it} was too {direction}"


def in_count(got: int, expected: int, thing: str, it: str = "it") -> Iterator[str]:
    if got != expected:
        direction = "many" if got > expected else "few"
        yield f"{it} had {several(abs(got - expected), thing)} too {direction}"
        yield f"{it} had too {direction} {thing}s"
        yield f"{it} had the wrong number of {thing}s"


def in_items(got: list[Any], expected: list[Any], in_detail: bool) -> Iterator[str]:
    theirs, ours = Counter(map(repr, got)), Counter(map(repr, expected))
    extra, missing = theirs - ours, ours - theirs
    if not extra and not missing:
        order = "reverse" if got[::-1] == expected else "another"
        yield f"it had the right items, in {order} order"
    if any(theirs[item] > 1 for item in extra) and len(ours) == len(expected):
        yield "it had the same item more than once"
    if in_detail and (extra or missing):
        parts = {"it had {}, which the answer has not": extra, "it lacked {}": missing}
        yield ", and ".join(words.format(some(items)) for words, items in parts.items() if items)
    if len(got) == len(expected):
        yield from in_numbers(got, expected)
    if missing and not extra:
        yield "all that it had was right, but something was missing"
    if extra and not missing:
        yield "it had all the right items, and something more"
    yield from in_count(len(got), len(expected), "item")
    if got[:1] == expected[:1] and got and type(got[0]) is not tuple:
        yield "its first item was still right"


def some(items: Counter[str]) -> str:
    return listed([f"`{shorten(item, 30)}`" for item in items], most=3)


def in_numbers(got: list[Any], expected: list[Any]) -> Iterator[str]:
    """Compare two lists of one length, place by place."""
    pairs = [(one, right) for one, right in zip(got, expected, strict=True) if one != right]
    if pairs and all(pair == pairs[0] for pair in pairs):
        yield f"it had `{brief(pairs[0][0])}` where `{brief(pairs[0][1])}` is wanted"
    if all(map(is_number, chain(got, expected))):
        totals = zip(got, accumulate(expected), strict=True)
        if all(abs(one - total) < 0.01 for one, total in totals):
            yield "each number had all the earlier ones added to it"
        yield from shared(in_amount(*pair, "each wrong number") for pair in dict.fromkeys(pairs))


def shared(descriptions: Iterable[Iterable[str]]) -> list[str]:
    """Return the words that are in each of them, in order."""
    rest = iter(descriptions)
    common = list(next(rest, ()))
    for words in rest:
        if not (common := list(filter(set(words).__contains__, common))):
            break
    return common


def in_text(got: str, expected: str, in_detail: bool) -> Iterator[str]:
    if got.startswith("\n") and not expected.startswith("\n"):
        yield "it began with an empty line"
    elif got.split() == expected.split() or got.strip() == expected:
        yield "only spaces or empty lines were wrong"
    if len(expected) == 1:
        yield from in_count(len(got), 1, "character")
    for symbol in sorted(set(got) - set(expected)):
        yield f"it had `{symbol!r}` in it, which the answer has not"
    theirs, ours = ([list(line) for line in text.split("\n")] for text in (got, expected))
    yield from in_rows(theirs, ours, ("line", "character"), in_detail)


def in_rows(
    got: list[list[Any]], expected: list[list[Any]], names: tuple[str, str], in_detail: bool
) -> Iterator[str]:
    (row, item), height = names, len(expected)
    widths, right_widths = ([len(each) for each in rows] for rows in (got, expected))
    if len(got) > 1 and all(each == got[0] for each in got) and expected != expected[:1] * height:
        yield f"all its {row}s were the same"
    if len(got) > 1 and widths == list(accumulate(right_widths)):
        yield f"each {row} was longer than the one before, as if it never started afresh"
    if widths == [height] * right_widths[0] != right_widths:
        yield f"it had a {row} for each column of the answer"
    yield from in_count(len(got), height, row)
    if len(set(widths)) == len(set(right_widths)) == 1:
        yield from in_count(widths[0], right_widths[0], item, f"each {row}")
    if widths != right_widths:
        yield "it had the wrong shape"
        return
    if got[::-1] == expected:
        yield f"its {row}s were in reverse order"
    flat = list(chain(*got))
    if all(map(is_number, flat)) and got == [list(accumulate(each)) for each in expected]:
        yield "each number had the earlier ones in its row added to it"
    cells = [(x, y) for y in range(height) for x in range(widths[y]) if got[y][x] != expected[y][x]]
    ways = list(in_numbers(flat, list(chain(*expected))))
    yield from ways[:-1]
    near, far = (
        {(x, y) for x, y in cells if x == a or y == b}
        for a, b in [(0, 0), (widths[0] - 1, height - 1)]
    )
    edges = {
        "the top or the left edge": near,
        "the right or the bottom edge": far,
        "an edge": near | far,
    }
    for edge, on_it in edges.items():
        if len(on_it) == len(cells) and not in_detail:
            yield f"each wrong {item} lay on {edge}"
    yield from ways[-1:]
    if in_detail:
        (x, y), count = cells[0], f"{len(cells)} of its {several(len(flat), item)}"
        yield f"the shape was right, and {count} wrong: the first in column {x} of {row} {y}"
