"""Running a model on items. Listing the methods in `--help` imports nothing heavy."""

from typing import Literal, get_args

Method = Literal["direct", "cot", "one-shot", "medprompt", "self-refine", "medrac"]
METHODS: tuple[Method, ...] = get_args(Method)

TEMPERATURE = 0.6
MAX_TOKENS = 8192
"""LingLan's published settings."""
