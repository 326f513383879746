"""What a mistake is, and those that can be made in any exercise."""

import re
from typing import NamedTuple, Self

ID = re.compile(r"[a-z0-9-]{1,60}")


class Section(NamedTuple):
    """Where something is taught."""

    lesson: str  # the start of the notebook's name, such as "03"
    heading: str

    def __str__(self) -> str:
        return f'lesson {self.lesson}, "{self.heading}"'


class Mistake(NamedTuple):
    id: str
    message: str
    section: Section | None = None  # None: wherever it is made

    def made_in(self, section: Section) -> "Mistake":
        return self._replace(section=self.section or section)


CLUE_KINDS = {  # by id, in the words of the class report
    "outside-name": "It takes a variable from elsewhere in the notebook.",
    "unused-parameter": "A parameter that should matter never changes its answer.",
    "where-wrong": "It is wrong on only one kind of input.",
    "how-wrong": "Its answers are out in a regular way.",
    "cells-read": "It reads the wrong cells.",
    "asks": "It calls an earlier function with the wrong values.",
    "not-called": "It uses a function's name as if that were a value.",
    "one-turn": "It returns inside a loop, on the first turn.",
    "comparison": "It has a comparison that cannot do what was meant.",
    "error": "It raises an error, and the values on that line show why.",
}


class Clue(str):
    """A true sentence about how a wrong function behaves."""

    kind: str

    @classmethod
    def of(cls, kind: str, text: str) -> Self:
        clue = cls(text)
        clue.kind = kind
        return clue


ANYWHERE: dict[str, Mistake] = {}  # by id


def anywhere(id: str, message: str) -> Mistake:
    return ANYWHERE.setdefault(id, Mistake(id, message))


PRINTS = anywhere(
    "prints-not-returns",
    "Your function prints, but it returns nothing. `print` shows a value to you. Which word hands "
    "a value back to the code that called the function?",
)
NO_RETURN = anywhere(
    "no-return",
    "Your function gave back `None`, which means nothing. Does every way through it reach a "
    "`return`, with the answer after it? (If that is a call such as `items.append(...)`: it "
    "changes the list, but is itself `None`.)",
)
TOO_EARLY = anywhere(
    "returns-in-the-loop",
    "It looks as if your function returns on the first turn of a loop. `return` ends it at "
    "once: how far is yours indented?",
)
NEVER_FINISHES = anywhere(
    "never-finishes",
    "It looks as if a loop never ends, or takes far too many turns. What has to change for it to "
    "stop, and does that change on every turn?",
)
TOO_SLOW_TO_CHECK = anywhere(
    "too-slow",
    "Its answers may well be right, but too few came in time to be sure. Does it wait, do the "
    "same work again and again, or search a long list where a set would be quick?",
)
ASKS_FOR_INPUT = anywhere(
    "asks-for-input",
    "Your function calls `input()`, but nobody is there to type. Everything that it needs "
    "arrives in its parameters, the names in brackets after `def`.",
)
REMEMBERS = anywhere(
    "remembers-earlier-calls",
    "The same call gave another answer the second time. Does your function use a variable from "
    "outside itself, a list as a default value, or `random`?",
)
HELPER_NOT_WRITTEN = anywhere("helper-not-written", "Write the function that it calls first.")
HANDED_TO_OURS = anywhere(
    "calls-our-answer",
    "That works, as our code does this very job. But the aim here is to build it yourself. You "
    "may call the functions that come earlier in the course.",
)
MISSPELT = anywhere(
    "misspelt-name",
    "The check goes by the name, letter for letter. Look at your `def` line, and run its cell "
    "again.",
)
LOST_INDENT = anywhere(
    "lost-indent",
    "Each line of a function starts with four spaces, and four more inside a loop or an `if`. Mend "
    "that, and run its cell again.",
)
UNREADABLE = anywhere(
    "unreadable-cell",
    "Until its cell runs without a `SyntaxError`, Python keeps the older version of your function.",
)
