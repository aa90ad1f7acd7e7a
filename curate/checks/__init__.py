"""Items to findings: one small rule each."""

from curate import progress
from curate.checks import calculations, choices, duplicates, text  # noqa: F401 (they register)
from curate.checks.registry import CHECKS, Audit
from curate.findings import Finding

__all__ = ["Audit", "run_checks"]


def run_checks(audit: Audit) -> list[Finding]:
    return [found for rule in progress.track(CHECKS, "Checking items") for found in rule(audit)]
