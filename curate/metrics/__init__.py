"""Typed answers to numbers, averages and intervals."""

from curate.metrics.bootstrap import Figure
from curate.metrics.overalls import overall_of
from curate.metrics.runs import Overall, Run, evaluate, score_run, summarize

__all__ = [
    "Figure",
    "Overall",
    "Run",
    "evaluate",
    "overall_of",
    "score_run",
    "summarize",
]
