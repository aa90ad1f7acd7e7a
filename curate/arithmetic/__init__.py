"""A restricted interpreter. Python parses the text into a tree, and never runs it."""

from curate.arithmetic.expressions import Names, NotArithmeticError, UnknownNameError, evaluate
from curate.arithmetic.programs import Program, program

__all__ = ["Names", "NotArithmeticError", "Program", "UnknownNameError", "evaluate", "program"]
