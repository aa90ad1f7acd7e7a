"""Subsets of a benchmark: hard ones from models' results, and representative ones from none."""

from curate.subsets.hard import select_hard
from curate.subsets.representative import select_representative
from curate.subsets.selection import HardMethod, HeldOut, Method, Selection, Shortfall

__all__ = [
    "HardMethod",
    "HeldOut",
    "Method",
    "Selection",
    "Shortfall",
    "select_hard",
    "select_representative",
]
