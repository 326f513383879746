"""The kinds of self-check, as data: write, predict, hunt and catch."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from minelib.checking.answers import as_value
from minelib.checking.mistakes import Clue, Mistake, Section

Function = Callable[..., Any]
Args = tuple[Any, ...]
BothResults = Callable[..., tuple[Any, Any]]  # arguments -> (the learner's answer or None, ours)
Detector = Callable[[Function, Args, Any], bool]  # (call their function, failing case, its result)


class Endless(Exception):
    """Raised by a wrong solution of ours, in place of looping for ever. The case is skipped."""


class WrongSolution(NamedTuple):
    """One way to make a mistake. A function has the mistake if it behaves in the same way."""

    mistake: Mistake
    function: Function
    detector: Detector | None = None  # for a mistake that shows in some other way than its results


class Finding(NamedTuple):
    """What is wrong with a function."""

    args: Args
    got: Any
    expected: Any
    printed: str = ""
    mistake: Mistake | None = None
    advice: str = ""  # for a fault that is no known mistake
    picture: Any = None  # anything with a _repr_html_
    summary: str = ""  # finishes "Your function ...", where "gave a wrong answer" would not do
    clues: Sequence[Clue] = ()  # those that an exercise's own test has found
    as_given: Any = None  # a tuple, which `got` holds as a list


class Sliders(NamedTuple):
    """How `compare` turns sliders into a call."""

    ranges: dict[str, tuple[int, int, int]]  # name: (start, lowest, highest)
    arguments: Callable[..., Args] = lambda **values: tuple(values.values())
    limits: dict[str, Callable[[Any], int]] | None = None


@dataclass(kw_only=True, eq=False)
class Exercise:
    """A function to write."""

    solution: Function
    section: Section
    cases: Iterable[Any] | Callable[[], Iterable[Any]]  # from the simplest to the hardest
    hints: Sequence[str]
    coverage_text: str = ""  # finishes the sentence "It is right on ..."
    optional: bool = False
    normalise: Callable[[Any], Any] = as_value
    sweep: range = range(0)  # single arguments to try first, all of them
    picture: Function | None = None  # called with BothResults and the arguments
    sliders: Sliders | None = None
    further_test: Callable[[Function], Finding | None] | None = None  # after the cases
    same_job: Sequence[Function] = ()  # our other functions, which an answer may not lean on
    start: Function | None = None  # faulty code to mend, which stands in place of a stub
    # For clues: one more legal call, from the parameters' names and some numbers to favour;
    invent: Callable[[list[str], Random, list[int]], Args] | None = None
    unpack: Callable[..., dict[str, Any]] | None = None  # and the numbers inside the arguments.
    mistakes: dict[str, Mistake] = field(default_factory=dict, init=False)  # by id
    wrong_solutions: list[WrongSolution] = field(default_factory=list, init=False)

    @property
    def name(self) -> str:
        return self.solution.__name__

    @cached_property
    def calls(self) -> list[Args]:
        """The arguments of each case. A case that is no tuple is a single argument."""
        cases = self.cases() if callable(self.cases) else self.cases
        return [case if isinstance(case, tuple) else (case,) for case in cases]

    def mistake(self, id: str, message: str, *ways: Function, **options: Any) -> None:
        """Add a mistake, with a wrong solution for each way in which it can behave."""
        self.recognise(Mistake(id, message, options.pop("section", None)), *ways, **options)

    def recognise(
        self, mistake: Mistake, *ways: Function, detector: Detector | None = None
    ) -> None:
        """Add a mistake that has its record already."""
        mistake = self.mistakes[mistake.id] = mistake.made_in(self.section)
        self.wrong_solutions += [WrongSolution(mistake, way, detector) for way in ways]

    def repair(self, start: Function, solution: Function, **changes: Any) -> "Exercise":
        """Return an exercise on the same cases, in which faulty code is to be mended."""
        return replace(self, start=start, solution=solution, optional=True, sliders=None, **changes)

    def suspect(self, id: str, fault: str, exposed_by: str, way: int = 0) -> "Suspect":
        """Return one of this mistake's wrong solutions, for a Catch."""
        ways = [each.function for each in self.wrong_solutions if each.mistake.id == id]
        return Suspect(ways[way], fault, exposed_by)

    def inherit(
        self, part: "Exercise", using: Callable[[Function], Function], without: Sequence[str] = ()
    ) -> None:
        """Recognise a part's mistakes here too. `using(wrong_part)` makes the wrong whole."""
        for mistake, way, detector in part.wrong_solutions:
            if mistake.id not in without and not detector:
                self.mistakes.setdefault(mistake.id, mistake)
                self.wrong_solutions.append(WrongSolution(mistake, using(way)))


@dataclass(kw_only=True)
class Prediction:
    """A question in a lesson, with a reply to each choice."""

    name: str
    section: Section
    answer: str
    replies: dict[str, str]


@dataclass(kw_only=True)
class Hunt:
    """A faulty function, to be exposed by an input of the learner's choosing."""

    faulty: Function
    right: Function
    section: Section
    refuse_illegal: Callable[..., object]  # raises ValueError
    example: dict[str, Any]  # arguments that expose it
    lesson_learnt: str
    hints: Sequence[str]

    @property
    def name(self) -> str:
        return self.faulty.__name__


class Suspect(NamedTuple):
    """A wrong version, for a learner's test to catch."""

    function: Function
    fault: str  # finishes "one that ..."
    exposed_by: str  # a hint at the kind of input


@dataclass(kw_only=True)
class Catch:
    """A test to write. It must pass an exercise's solution, and fail each suspect."""

    exercise: Exercise
    solution: Function  # such a test
    start: Function | None = None  # a weak one, which stands in place of a stub
    section: Section
    suspects: Sequence[Suspect]
    refuse_illegal: Callable[..., object] = lambda *args: None  # as in a Hunt
    hints: Sequence[str]

    @property
    def name(self) -> str:
        return self.solution.__name__


class Question(NamedTuple):
    """One question of a drill."""

    text: str
    answer: int
    working: str
    slips: dict[int, str]  # what to say to a wrong answer that is known
    picture: Any = None


SelfCheck = Exercise | Prediction | Hunt | Catch
