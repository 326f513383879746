"""Noticing that the function to be checked is not the one that the learner last wrote."""

import ast
import re
import warnings
from difflib import SequenceMatcher

from minelib.checking import mistakes
from minelib.checking.course import Course
from minelib.checking.kinds import Function
from minelib.checking.muffling import running_shell
from minelib.checking.source import cells_run, is_stub, own_functions, statements

Slip = tuple[mistakes.Mistake, str]


def find_slip(course: Course, function: Function, name: str) -> Slip | None:
    """Look at the cells that were run, back to the one that defines this name."""
    others = [n for n, value in getattr(function, "__globals__", {}).items() if callable(value)]
    newer = others if is_stub(function) else []
    for cell in cells_run(function):
        if re.search(rf"(?m)^\s*(def\s+{name}\b|{name}\s*=)", cell):
            if slip := not_as_written(cell, function, name):
                return slip
            break
        newer += re.findall(r"(?m)^\s*def\s+(\w+)", cell)
    for other in newer:
        # A longer name, such as count_all_2, is another function on purpose.
        is_alike = name not in other and SequenceMatcher(None, name, other.lower()).ratio() > 0.8
        if is_alike and other not in course.checks and other not in own_functions(function, name):
            return mistakes.MISSPELT, f"You defined `{other}`: did you mean `{name}`?"
    return None


def not_as_written(cell: str, function: Function, name: str) -> Slip | None:
    cell = running_shell().transform_cell(re.sub(r"\A\s*%%.*", "#", cell))
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(cell, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError as error:
        text = f"Python could not read line {error.lineno} of the cell with `{name}`: {error.msg}."
        text += " To compare, use `==`." * ("cannot assign" in error.msg and "==" not in error.msg)
        is_indent = isinstance(error, IndentationError) or "outside function" in error.msg
        return mistakes.LOST_INDENT if is_indent else mistakes.UNREADABLE, text
    match statements(cell):
        case [ast.FunctionDef(body=[ast.Expr(ast.Constant(str()))]), below, *_] if is_stub(
            function
        ):
            return (
                mistakes.LOST_INDENT,
                f"From line {below.lineno} on, your code is outside `{name}`.",
            )
        case [ast.FunctionDef(), *_, ast.Assert() as below] if name.startswith("test_"):
            return mistakes.LOST_INDENT, f"The `assert` on line {below.lineno} is outside `{name}`."
    return None
