"""Items to findings: one small rule each."""

from curate import progress
from curate.checks import (  # noqa: F401 (they register)
    balance,
    blanks,
    calculations,
    choices,
    duplicates,
    leaks,
    mentions,
    misreadings,
    overlap,
    prescriptions,
    privacy,
    results,
    spreadsheets,
    text,
)
from curate.checks.registry import CHECKS, Audit
from curate.checks.settling import settled
from curate.findings import Finding

__all__ = ["Audit", "run_checks"]


def run_checks(audit: Audit) -> list[Finding]:
    found = (each for rule in progress.track(CHECKS, "Checking items") for each in rule(audit))
    return list(settled(found, audit.items))
