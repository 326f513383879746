"""The puzzle's stream of random numbers, and the cycles that it falls into."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

MULTIPLIER = 214013
INCREMENT = 2531011
STATES = 2**16  # Every value is below this, and each value is the next state.
LARGEST_SEED = 2**32 - 1
EVERY_STATE = np.arange(STATES, dtype=np.int64)  # In a browser, NumPy's default has only 32 bits.

State = TypeVar("State", int, NDArray[np.int64])  # One state, or many at once.


def next_value(state: State) -> State:
    """Return the value after `state`, as 32-bit unsigned arithmetic gives it."""
    return (MULTIPLIER * state + INCREMENT) % 2**32 // 2**16


def whole_sum(state: State) -> State:
    """Return one step's sum with all its bits, before the wrap and the division."""
    return MULTIPLIER * state + INCREMENT


def stream(seed: int) -> Iterator[int]:
    """Yield R(1), R(2), R(3) and so on, without end."""
    state = seed
    while True:
        state = next_value(state)
        yield state


def path_and_cycle(seed: int) -> tuple[list[int], list[int]]:
    """Return the states that come once, from the seed on, and those that then repeat for ever."""
    step_of: dict[int, int] = {}
    state = seed
    while state not in step_of:
        step_of[state] = len(step_of)
        state = next_value(state)
    states = list(step_of)
    return states[: step_of[state]], states[step_of[state] :]
