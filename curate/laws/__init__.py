"""The properties that scorers must keep, and a seeded search for inputs that break them."""

from curate.laws.check import check_laws
from curate.laws.golds import gold_failures
from curate.laws.law import LawResult

__all__ = ["LawResult", "check_laws", "gold_failures"]
