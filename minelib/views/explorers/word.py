"""One step of the generator, sliding past the edge of a word."""

from minelib.prng import INCREMENT, MULTIPLIER, whole_sum
from minelib.views.bits import BitRow, bits_height, ones, paint_bits
from minelib.views.frame import Explorer, Scene, slider

PLACES = 36


def bits_explorer(state: int = 17705) -> Explorer:
    """Show which bits of one step fit in the word, and which are lost."""
    controls = {
        "state": slider("state", state, 0, 65535),
        "word": slider("word size", 32, 17, PLACES),
    }
    return Explorer(show, controls, height=bits_height(3))


def show(state: int, word: int) -> Scene:
    total = whole_sum(state)
    kept = total % 2**word
    value = kept // 2**16
    lost = ones(total, range(word, PLACES))
    rows = [
        BitRow(
            f"Multiply and add: {MULTIPLIER} * {state} + {INCREMENT} = {total:,}",
            total,
            lost,
            range(word),
        ),
        BitRow(f"What a {word}-bit word keeps: {kept:,}", kept, window=range(16, word)),
        BitRow(
            f"Divide by 65536, which moves the bits 16 places right: {value}",
            value,
            window=range(word - 16),
        ),
    ]
    if lost:
        news = (
            f"Overflow: {total - kept:,} is lost. The next value is {value}, where Python's "
            f"unlimited numbers give {total // 2**16}."
        )
    else:
        news = f"It fits, so nothing is lost. The next value is {value}."
    caption = f"The sum needs {total.bit_length()} bits, and the word has {word}.\n{news}"
    return Scene(paint_bits(rows, PLACES, "lost", "the bits that are kept"), caption)
