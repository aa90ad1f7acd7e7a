"""Typed answers to numbers, averages and intervals."""

from curate.metrics.bootstrap import Figure
from curate.metrics.overalls import OVERALLS, OverallName, overall_of
from curate.metrics.runs import Overall, Run, evaluate, score_run, summarize

__all__ = [
    "OVERALLS",
    "Figure",
    "Overall",
    "OverallName",
    "Run",
    "evaluate",
    "overall_of",
    "score_run",
    "summarize",
]
