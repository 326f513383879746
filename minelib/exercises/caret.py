"""Noticing `2^32` by what it does to a number.

Its result alone is no evidence: `% (2^32) // 65536` is always 0, and so is much else.
"""

from typing import Any

from minelib.checking.kinds import Args, Function

# 2^32 is 34 and 2^16 is 18. Without brackets, the exponent meets the number itself.
GIVEAWAYS = {
    "mod": [34],
    "floordiv": [34, 18],
    "and": [33, 29],
    "xor": [32, 31, 16],
    "gt": [34],
    "ge": [34],
}


def uses_a_caret(run: Function, args: Args, got: Any) -> bool:
    """Call the function with a number that notes each thing done to it."""
    done = set()

    class Watched(int):
        pass

    def watching(name: str) -> Function:
        def operation(self: int, other: Any) -> Any:
            done.add((name, other))
            result = getattr(int, f"__{name}__")(self, other)
            return Watched(result) if type(result) is int else result

        return operation

    for name in ("add", "radd", "mul", "rmul", *GIVEAWAYS):
        setattr(Watched, f"__{name}__", watching(name))
    run(Watched(args[0]))
    return any(other in GIVEAWAYS.get(name, []) for name, other in done)
