"""Arithmetic on numbers of bounded size."""

import ast
import math
import operator
import warnings
from collections.abc import Callable

MAX_LENGTH = 10_000
MAX_MAGNITUDE = 1e100


class NotArithmeticError(ValueError):
    """The text is not arithmetic, has no value, or passes a limit."""


_OPERATORS: dict[type[ast.AST], Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    # In floats, 9**9**9 overflows at once; in integers it would take hours.
    ast.Pow: math.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{
        name: getattr(math, name)
        for name in ("sqrt", "exp", "log", "log10", "pow", "floor", "ceil")
    },
    "abs": abs,
    "max": max,
    "min": min,
    "round": lambda value, places=None: round(float(value), places),
}


def evaluate(text: str) -> float:
    if len(text) > MAX_LENGTH:
        raise NotArithmeticError(f"longer than {MAX_LENGTH} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.strip(), mode="eval")
        return _value(tree.body)
    except (
        SyntaxError,
        ArithmeticError,
        ValueError,
        TypeError,
        RecursionError,
        MemoryError,
    ) as error:
        raise NotArithmeticError(str(error)) from None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            value = number
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            value = _OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            value = _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(
            ast.Name(name) | ast.Attribute(ast.Name("math" | "np"), name), arguments, []
        ) if name in _FUNCTIONS:
            value = _FUNCTIONS[name](*map(_value, arguments))
        case _:
            raise NotArithmeticError(f"{ast.unparse(node)[:40]!r} is not arithmetic")
    if not abs(value) <= MAX_MAGNITUDE:
        raise NotArithmeticError("a number is too large")
    return value
