"""Typed answers to numbers, averages and intervals."""

from curate.metrics.bootstrap import Figure
from curate.metrics.overalls import overall_of
from curate.metrics.runs import CustomMetric, Overall, Run, evaluate

__all__ = [
    "CustomMetric",
    "Figure",
    "Overall",
    "Run",
    "evaluate",
    "overall_of",
]
