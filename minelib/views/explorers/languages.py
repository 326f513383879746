"""The same line of code in five languages."""

from minelib.prng import next_value, whole_sum
from minelib.views.bits import BitRow, bits_height, paint_bits
from minelib.views.frame import Explorer, Scene, slider

PLACES = 36


def one_step(state: int) -> dict[str, tuple[int, int]]:
    """Return each language's sum, and that sum >> 16. This imitates them; it runs none."""
    total = whole_sum(state)
    unsigned = total % 2**32
    signed = (total + 2**31) % 2**32 - 2**31
    return {
        "Python, int": (total, total >> 16),
        "C, uint32_t": (unsigned, unsigned >> 16),
        "Java, int": (signed, signed >> 16),
        "JavaScript, number": (total, signed >> 16),  # Its >> first cuts down to a signed 32 bits.
        "NumPy, uint32": (unsigned, unsigned >> 16),
    }


def language_explorer() -> Explorer:
    """Show what (214013 * state + 2531011) >> 16 gives in each language."""
    return Explorer(show, {"state": slider("state", 17705, 0, 65535)}, height=bits_height(5))


def show(state: int) -> Scene:
    rows, wrong = [], []
    for name, (total, value) in one_step(state).items():
        right = value == next_value(state)
        label = f"{name}: the sum is {total:,}, and >> 16 gives {value}{'' if right else '  ✗'}"
        if name.startswith(("Python", "JavaScript")):
            rows.append(BitRow(label, total))
        else:
            rows.append(BitRow(label, total % 2**32, window=range(32)))
        if not right:
            wrong.append(f"{name.split(',')[0]} ({value})")
    return Scene(
        paint_bits(rows, PLACES, "", "a 32-bit word"),
        f"After {state}, the puzzle's next value is {next_value(state)}.\n"
        + (f"These give something else: {', '.join(wrong)}." if wrong else "All five agree."),
    )
