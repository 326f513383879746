"""The three kinds of self-check, as data: write, predict and hunt."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from minelib.exercises.answers import as_value

Function = Callable[..., Any]
Args = tuple[Any, ...]
Ask = Callable[..., tuple[Any, Any]]  # arguments -> (the learner's answer or None, ours)
Sign = Callable[[Function, Args, Any], bool]  # (call their function, failing case, what it gave)

TOO_EARLY = (
    "It looks as if your function returns on the first turn of a loop. `return` ends it at "
    "once: how far is yours indented?"
)


class Endless(Exception):
    """Raised by a wrong solution of ours, in place of looping for ever. The case is skipped."""


class Mistake(NamedTuple):
    """A wrong solution that runs. A function has this mistake if it behaves in the same way."""

    id: str
    message: str
    function: Function
    sign: Sign | None = None  # for a mistake that shows in some other way than its results
    inherited: bool = False


class Finding(NamedTuple):
    """What is wrong with a function."""

    args: Args
    got: Any
    expected: Any
    printed: str = ""
    mistake: str | None = None
    message: str = ""
    picture: bytes | None = None
    summary: str = ""  # finishes "Your function ...", where "gave a wrong answer" would not do


class Sliders(NamedTuple):
    """How `compare` turns sliders into a call."""

    ranges: dict[str, tuple[int, int, int]]  # name: (start, lowest, highest)
    arguments: Callable[..., Args] = lambda **values: tuple(values.values())
    limits: dict[str, Callable[[Any], int]] | None = None
    height: int = 290


@dataclass
class Exercise:
    """A function to write."""

    solution: Function
    make_cases: Callable[[], Iterable[Args]]  # from the simplest to the hardest
    tried: str  # finishes the sentence "It is right on ..."
    hints: Sequence[str]
    read: Callable[[Any], Any] = as_value
    sweep: range = range(0)  # single arguments to try first, all of them
    picture: Callable[..., bytes | None] | None = None  # called with an Ask and the arguments
    sliders: Sliders | None = None
    further_test: Callable[[Function], Finding | None] | None = None  # after the cases
    mistakes: list[Mistake] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.solution.__name__

    @cached_property
    def cases(self) -> list[Args]:
        return list(self.make_cases())

    def mistake(self, id: str, message: str, *ways: Function, sign: Sign | None = None) -> None:
        """Add a mistake, with a wrong solution for each way in which it can behave."""
        self.mistakes += [Mistake(id, message, way, sign) for way in ways]

    def message_of(self, id: str) -> str:
        """Return what a learner is told of this mistake, or "" if it is not listed."""
        return next((mistake.message for mistake in self.mistakes if mistake.id == id), "")

    def inherit(
        self, part: "Exercise", using: Callable[[Function], Function], without: Sequence[str] = ()
    ) -> None:
        """Recognise a part's mistakes here too. `using(wrong_part)` makes the wrong whole."""
        self.mistakes += [
            Mistake(mistake.id, mistake.message, using(mistake.function), inherited=True)
            for mistake in part.mistakes
            if mistake.id not in without and not mistake.sign
        ]


class Prediction(NamedTuple):
    """A question in a lesson, with a reply to each choice."""

    name: str
    answer: str
    replies: dict[str, str]


class Hunt(NamedTuple):
    """A faulty function, to be exposed by an input of the learner's choosing."""

    faulty: Function
    right: Function
    refuse_illegal: Callable[..., object]  # raises LevelError
    example: dict[str, Any]  # arguments that expose it
    lesson_learnt: str
    hints: Sequence[str]

    @property
    def name(self) -> str:
        return self.faulty.__name__
