"""Loading a teacher's file of exercises, and telling of any slip in it in the teacher's terms."""

import inspect
import linecache
import sys
import traceback
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from minelib.checking import wording
from minelib.checking.course import Course, CourseError
from minelib.checking.guard import Aborted, Guard, Raised
from minelib.checking.kinds import Exercise, Function, SelfCheck, WrongSolution
from minelib.checking.mistakes import ID, Section
from minelib.checking.trial import Trial

NAME = "my_exercises.py"


def with_teacher_file(course: Course, folder: Path) -> Course:
    """Return the course with the exercises of the folder's file added, if it has one."""
    file = folder.absolute() / NAME
    return extended(course, file, file.read_bytes()) if file.is_file() else course


@lru_cache(maxsize=1)  # By content, so an edit shows at the next check.
def extended(course: Course, file: Path, content: bytes) -> Course:
    module = sys.modules[file.stem] = ModuleType(file.stem)
    module.__file__ = str(file)
    linecache.checkcache(str(file))
    try:
        exec(compile(content, file, "exec"), vars(module))
        checks = getattr(module, "EXERCISES", None)
        if not isinstance(checks, list | tuple) or not all(
            isinstance(c, SelfCheck) for c in checks
        ):
            raise CourseError("It must end with a list of each Exercise: EXERCISES = [...].")
        whole = Course(course.notebooks, [*course.checks.values(), *map(proved, checks)], [file])
    except CourseError as error:
        raise CourseError(f"{NAME}: {error}") from None
    except Exception as error:
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(file)
        ]
        where = f", line {lines[-1]}" if lines else ""
        raise CourseError(f"{NAME}{where}: {wording.error_text(error)}") from None
    return whole


def proved(check: SelfCheck) -> SelfCheck:
    """Return the self-check, if it can work."""
    if not isinstance(check.section, Section) or not isinstance(check.section.lesson, str):
        raise CourseError(f'`{check.name}` needs a section such as Section("03", "Attempts").')
    if isinstance(check, Exercise):
        if not inspect.isfunction(check.solution) or not check.name.isidentifier():
            raise CourseError("A solution must be a function that is written with `def`.")
        if isinstance(check.hints, str) or not check.hints or not check.calls:
            raise CourseError(f"`{check.name}` needs a list of cases and a list of hints.")
        if slip := first_bad_call(check, check.solution):
            raise CourseError(f"The solution fails: {slip}")
        if {way.mistake for way in check.wrong_solutions} != set(check.mistakes.values()):
            raise CourseError(
                f"Each mistake of `{check.name}` needs an id of its own, a message and a wrong "
                "solution."
            )
        for way in check.wrong_solutions:
            prove_mistake(check, way)
    return check


def first_bad_call(exercise: Exercise, function: Function, may_raise: bool = False) -> str:
    with Guard() as guard:
        for args in exercise.calls:
            got = Trial(exercise, function, guard).learner_result(args)
            if isinstance(got, Aborted) or (not may_raise and (got is None or type(got) is Raised)):
                return f"{exercise.name}({', '.join(map(repr, args))}) {wording.in_brief(got)}."
    return ""


def prove_mistake(exercise: Exercise, way: WrongSolution) -> None:
    about = f"The mistake {way.mistake.id!r} of `{exercise.name}`"
    if not ID.fullmatch(way.mistake.id):
        raise CourseError(f"{about} needs an id of small letters, digits and hyphens.")
    if slip := first_bad_call(exercise, way.function, may_raise=True):
        raise CourseError(f"{about} must not hang: {slip}")
    with Guard() as guard:
        finding = Trial(exercise, way.function, guard).first_failure()
    if not finding:
        raise CourseError(f"{about} is right on every case. Add a case on which it is wrong.")
    if finding.mistake != way.mistake:
        first = wording.in_brief(finding.got)
        raise CourseError(
            f"{about} would not be recognised. Add cases: it must return an answer on three or "
            f"more, and differ from each other mistake on one. On its first wrong case it {first}."
        )
