"""A restricted interpreter. Python parses the text into a tree, and never runs it."""

from curate.arithmetic.expressions import Names, NotArithmeticError, UnknownNameError, evaluate
from curate.arithmetic.programs import Program, program
from curate.arithmetic.scripts import run_script, run_statements, statements_of

__all__ = [
    "Names",
    "NotArithmeticError",
    "Program",
    "UnknownNameError",
    "evaluate",
    "program",
    "run_script",
    "run_statements",
    "statements_of",
]
