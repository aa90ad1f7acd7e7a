"""Checks on a calculation: its form, its label, and what its note supports."""

from curate.checks.calculations import (  # noqa: F401 (they register)
    applicability,
    contradictions,
    form,
    labels,
    missing_inputs,
    numbers,
    questions,
)
from curate.checks.calculations.verdicts import Verdict, label_verdicts

__all__ = ["Verdict", "label_verdicts"]
