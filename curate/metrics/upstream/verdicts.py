"""What every rule returns."""

from dataclasses import dataclass
from typing import Any, Literal

Metrics = dict[str, float | None]
OVERLAP = ("precision", "recall", "f1")


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Literal["scored", "unparsed", "missing"]
    parsed: Any
    """What upstream read, as a JSON value."""
    metrics: Metrics
    crash: str | None = None
    """What made an upstream rule raise. That rule's metrics are 0."""


def verdict(found: object, parsed: Any, metrics: Metrics, crash: str | None = None) -> Verdict:
    """Upstream scores a reply in which it found nothing like any other, so the metrics stay."""
    return Verdict("scored" if found else "unparsed", parsed, metrics, crash)


def share(part: int, whole: int) -> float:
    return part / whole if whole else 0.0


def f1(precision: float, recall: float) -> float:
    # Keep this order of operations: its rounding decides matches at the threshold.
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def overlap(precision: float, recall: float) -> Metrics:
    return {"precision": precision, "recall": recall, "f1": f1(precision, recall)}
