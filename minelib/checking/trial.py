"""Trying a function on an exercise's cases, and naming its mistake by what it does."""

import inspect
import operator
import random
import sys
from collections.abc import Iterator
from itertools import chain, takewhile
from typing import Any

from minelib.checking import mistakes
from minelib.checking.answers import as_is, brief, fresh
from minelib.checking.guard import (
    ASKED_FOR_INPUT,
    OUT_OF_TIME,
    SLOWNESS,
    TOO_SLOW,
    Aborted,
    Guard,
    Raised,
)
from minelib.checking.kinds import Args, Endless, Exercise, Finding, Function, WrongSolution
from minelib.checking.source import has_only_counted_loops, outside_variables

# A slow function gets its cases in order, then in a mixed order, and then no more. The rest of the
# guard's time is for the diagnosis.
IN_ORDER_SECONDS, TRYING_SECONDS = 1.2 * SLOWNESS, 2.5 * SLOWNESS
FEW = 3  # So many answers are some evidence.


class Trial:
    """One learner's function, on one exercise, under one guard."""

    def __init__(self, exercise: Exercise, function: Function, guard: Guard) -> None:
        self.exercise, self.function, self.guard = exercise, function, guard
        self.tried = self.untried_calls = 0
        self.first_wrong: tuple[Args, Any] | None = None  # among the calls of `both_results`
        self.outside_at_first = {n: brief(v, 5000) for n, v in outside_variables(function).items()}
        self._last: Args = ()
        self._seen: dict[int, Any] = {}

    def learner_result(self, args: Args) -> Any:
        return self.guard.call(self.function, map(fresh, args), self.exercise.normalise)

    def reference_result(self, args: Args, wrong: Function | None = None) -> Any:
        """Return the right outcome, or the outcome of one of our wrong solutions."""
        try:
            return self.exercise.normalise((wrong or self.exercise.solution)(*map(fresh, args)))
        except Endless:
            return Aborted()
        except Exception as error:
            if wrong is None:
                raise
            return Raised(type(error), error)

    def run(self, *args: Any, normalise: Function = as_is) -> Any:
        """Call the function on these very arguments, for a test of an exercise's own."""
        if self.guard.aborts > 1:
            return Aborted()
        self.tried, self._last = self.tried + 1, args
        return self.guard.call(self.function, args, normalise)

    def both_results(self, *args: Any) -> tuple[Any, Any]:
        """Return both answers for a picture, with None for one that never came."""
        got = None if self.guard.aborts else self.learner_result(args)
        right = self.reference_result(args)
        if self.first_wrong is None and got != right:
            self.first_wrong = args, got
        return None if isinstance(got, Raised | Aborted) else got, right

    def first_failure(self) -> Finding | None:
        """Return what goes wrong on the simplest case that fails."""
        for args in self._inputs():
            self.tried, self._last = self.tried + 1, args
            if (got := self.learner_result(args)) != (expected := self.reference_result(args)):
                return self._diagnosed(Finding(args, got, expected))
        finding = self.exercise.further_test and self.exercise.further_test(self.run)
        if finding and not (finding.mistake or finding.advice):
            return self._diagnosed(finding)
        return finding

    def ours_called(self) -> Function | None:
        """Repeat the last call, and return a function of ours for this very job that it runs."""
        entered, profiler = set(), sys.getprofile()
        sys.setprofile(lambda frame, *_: entered.add(id(frame.f_code)))
        try:
            function = inspect.unwrap(self.function)  # A cache would answer and run nothing.
            self.guard.call(function, fresh(self._last), self.exercise.normalise)
        finally:
            sys.setprofile(profiler)
        ours = (self.exercise.solution, *self.exercise.same_job)
        return next((function for function in ours if id(function.__code__) in entered), None)

    def _inputs(self) -> Iterator[Args]:
        """Yield every case, or as fair a spread of them as there is time for."""
        self.tried = self._agrees_for(self.exercise.solution)
        sweep, calls = zip(self.exercise.sweep[self.tried :]), iter(self.exercise.calls)
        for args in chain(sweep, calls):
            yield args
            if self.guard.seconds > IN_ORDER_SECONDS:
                break
        waiting = list(calls)
        random.Random(0).shuffle(waiting)
        rest = iter(waiting)
        while self.guard.seconds < TRYING_SECONDS and (more := next(chain(rest, sweep), None)):
            yield more
        self.untried_calls = len(list(rest))

    def _agrees_for(self, other: Function) -> int:
        """Return how far into the sweep the two surely agree. Batches are quicker than calls."""
        sweep, done, seconds = self.exercise.sweep, 0, 0.0
        while (batch := sweep[done : done + min(done + 1, 2048)]) and seconds < 0.05:
            started, both = self.guard.seconds, (map(self.function, batch), map(other, batch))
            if self.guard.call(map, (operator.eq, *both), all) is not True:
                break
            done, seconds = done + len(batch), self.guard.seconds - started
            if self.guard.seconds > IN_ORDER_SECONDS:
                break
        return done

    def _diagnosed(self, finding: Finding) -> Finding:
        finding = finding._replace(printed=self.guard.printed.text)
        wrong = self.exercise.wrong_solutions
        fitting = {way.mistake.id: way.mistake for way in wrong if self._fits(way, finding)}
        # A wrong diagnosis is worse than none.
        mistake = fitting.popitem()[1] if len(fitting) == 1 else self._general_mistake(finding)
        return finding._replace(mistake=mistake, as_given=self._tuple_behind(finding))

    def _tuple_behind(self, finding: Finding) -> Any:
        """Return the tuple that was read as a list, if one was. Its comma may be the very fault."""

        def if_same(given: Any) -> Any:
            is_same = type(given) is tuple and self.exercise.normalise(given) == finding.got
            return given if is_same else None

        if type(finding.got) is not list:
            return None
        given = self.guard.call(self.function, map(fresh, finding.args), if_same)
        return given if type(given) is tuple else None

    def _fits(self, way: WrongSolution, finding: Finding) -> bool:
        """Tell whether the function does just what this wrong solution does, on every case."""
        if way.detector:
            return way.detector(self.run, fresh(finding.args), finding.got)
        if self.reference_result(finding.args, way.function) != finding.got:
            return False
        answers, wrong = 0, not isinstance(finding.got, Aborted)
        for index, args in enumerate(self.exercise.calls):
            theirs = self.reference_result(args, way.function)
            if isinstance(theirs, Aborted):
                continue
            if self._remembered(index) != theirs:
                return False
            answers += not isinstance(theirs, Raised)
            wrong = wrong or theirs != self.reference_result(args)
        # All sorts of faults raise or hang every time, so that alone is no evidence.
        if answers < FEW or not wrong:
            return False
        rest = self.exercise.sweep[self._agrees_for(way.function) :]
        in_time = takewhile(lambda _: self.guard.seconds < TRYING_SECONDS, rest)
        return all(self.learner_result((number,)) == way.function(number) for number in in_time)

    def _remembered(self, index: int) -> Any:
        if index not in self._seen:
            args = self.exercise.calls[index]
            self._seen[index] = Aborted() if self.guard.aborts > 1 else self.learner_result(args)
        return self._seen[index]

    def _general_mistake(self, finding: Finding) -> mistakes.Mistake | None:
        calls = self.exercise.calls
        if isinstance(finding.got, Aborted):
            told = {
                ASKED_FOR_INPUT: mistakes.ASKS_FOR_INPUT,
                OUT_OF_TIME: mistakes.TOO_SLOW_TO_CHECK,
            }
            if self.tried > FEW and has_only_counted_loops(self.function):
                told[TOO_SLOW] = mistakes.TOO_SLOW_TO_CHECK
            return told.get(finding.got.reason, mistakes.NEVER_FINISHES)
        if finding.got is None:
            results = map(self._remembered, range(len(calls))[:20])
            silent = all(r is None or isinstance(r, Raised | Aborted) for r in results)
            return mistakes.PRINTS if finding.printed and silent else mistakes.NO_RETURN
        again = self.learner_result(finding.args) if calls and not self.guard.aborts else Aborted()
        return None if again in (finding.got, Aborted()) else mistakes.REMEMBERS
