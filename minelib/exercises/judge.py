"""Trying a function on an exercise's cases, and naming its mistake by what it does."""

import time
from collections.abc import Iterator
from typing import Any

from minelib.exercises.answers import as_is
from minelib.exercises.guard import ASKED_FOR_INPUT, Guard, Raised, Stopped
from minelib.exercises.kinds import Args, Endless, Exercise, Finding, Function, Mistake

SWEEP_SECONDS = 4  # A slower function gets the start of the sweep, and then the chosen cases.

ANY_EXERCISE = {
    "prints-not-returns": "Your function prints, but it returns nothing. `print` shows a value to "
    "you. Which word hands a value back to the code that called the function?",
    "no-return": (
        "Your function gave back `None`, which means nothing. Does every way through it reach a "
        "`return`, with the answer after it? (`items.append(...)` changes a list, but is itself "
        "`None`.)"
    ),
    "never-finishes": "It looks as if a loop never ends. What has to change for it to stop, "
    "and does that change on every turn?",
    "asks-for-input": "Your function calls `input()`, but nobody is there to type. Everything "
    "that it needs arrives in its parameters, the names in brackets after `def`.",
    "remembers-earlier-calls": "The same call gave another answer the second time. Does your "
    "function use a variable from outside itself, or a list as a default value?",
}


def fresh(value: Any) -> Any:
    """Return a copy that a function may change as it likes."""
    if type(value) is not list:
        return value
    return [row.copy() if type(row) is list else row for row in value]


class Trial:
    """One learner's function, on one exercise, under one guard."""

    def __init__(self, exercise: Exercise, function: Function, guard: Guard) -> None:
        self.exercise, self.function, self.guard = exercise, function, guard
        self.swept = 0
        self.first_wrong: tuple[Args, Any] | None = None  # among the calls made by `ask`
        self._seen: dict[int, Any] = {}

    def yours(self, args: Args) -> Any:
        return self.guard.call(self.function, map(fresh, args), self.exercise.read)

    def ours(self, args: Args, function: Function | None = None) -> Any:
        """Return the right outcome, or the outcome of one of our wrong solutions."""
        try:
            return self.exercise.read((function or self.exercise.solution)(*map(fresh, args)))
        except Endless:
            return Stopped()
        except Exception as error:
            if function is None:
                raise
            return Raised(type(error), error)

    def run(self, *args: Any, read: Function = as_is) -> Any:
        """Call the function on these very arguments, for a test of an exercise's own."""
        return Stopped() if self.guard.stops > 1 else self.guard.call(self.function, args, read)

    def ask(self, *args: Any) -> tuple[Any, Any]:
        """Return both answers for a picture, with None for one that never came."""
        got = None if self.guard.stops else self.yours(args)
        right = self.ours(args)
        if self.first_wrong is None and got != right:
            self.first_wrong = args, got
        return None if isinstance(got, Raised | Stopped) else got, right

    def first_failure(self) -> Finding | None:
        """Return what goes wrong on the simplest case that fails."""
        for args, got, expected in self._results():
            if got != expected:
                return self._diagnosed(Finding(args, got, expected, self.guard.printed.text))
        finding = self.exercise.further_test and self.exercise.further_test(self.run)
        if finding and not finding.message:
            return self._diagnosed(finding._replace(printed=self.guard.printed.text))
        return finding

    def _results(self) -> Iterator[tuple[Args, Any, Any]]:
        yield from self._sweep_differences(self.exercise.solution)
        for args in self.exercise.cases:
            yield args, self.yours(args), self.ours(args)

    def _sweep_differences(self, other: Function) -> Iterator[tuple[Args, Any, Any]]:
        call, function, read = self.guard.call, self.function, self.exercise.read
        deadline = time.monotonic() + SWEEP_SECONDS
        for self.swept, number in enumerate(self.exercise.sweep, start=1):  # noqa: B020
            got = call(function, (number,), read)
            if got != other(number):
                yield (number,), got, other(number)
            if time.monotonic() > deadline:
                return

    def _diagnosed(self, finding: Finding) -> Finding:
        fitting = {m.id: m.message for m in self.exercise.mistakes if self._fits(m, finding)}
        if len(fitting) == 1:  # A wrong diagnosis is worse than none.
            [(mistake, message)] = fitting.items()
            return finding._replace(mistake=mistake, message=message)
        general = self._general_mistake(finding)
        return finding._replace(mistake=general, message=ANY_EXERCISE.get(general or "", ""))

    def _fits(self, mistake: Mistake, finding: Finding) -> bool:
        """Tell whether the function does just what this mistake does, on every case."""
        if mistake.sign:
            return mistake.sign(self.run, tuple(map(fresh, finding.args)), finding.got)
        if self.ours(finding.args, mistake.function) != finding.got:
            return False
        answers, wrong = 0, not isinstance(finding.got, Stopped)
        for index, args in enumerate(self.exercise.cases):
            theirs = self.ours(args, mistake.function)
            if isinstance(theirs, Stopped):
                continue
            if self._remembered(index) != theirs:
                return False
            answers += not isinstance(theirs, Raised)
            wrong = wrong or theirs != self.ours(args)
        # All sorts of faults raise or hang every time, so that alone is no evidence.
        return answers >= 3 and wrong and not any(self._sweep_differences(mistake.function))

    def _remembered(self, index: int) -> Any:
        if index not in self._seen:
            args = self.exercise.cases[index]
            self._seen[index] = Stopped() if self.guard.stops > 1 else self.yours(args)
        return self._seen[index]

    def _general_mistake(self, finding: Finding) -> str | None:
        if isinstance(finding.got, Stopped):
            return "asks-for-input" if finding.got.reason == ASKED_FOR_INPUT else "never-finishes"
        if finding.got is None:
            some_answer = any(
                self._remembered(index) is not None
                for index in range(len(self.exercise.cases))[:20]
            )
            return "prints-not-returns" if finding.printed and not some_answer else "no-return"
        if self.exercise.cases and not self.guard.stops and self.yours(finding.args) != finding.got:
            return "remembers-earlier-calls"
        return None
