"""A restricted interpreter. Python parses the text into a tree, and never runs it."""

from curate.arithmetic.expressions import NotArithmeticError, evaluate

__all__ = ["NotArithmeticError", "evaluate"]
