"""The `upstream` protocol: what the published scorers give, faults included.

It shares no parsing or matching with `sound`, so that improving one cannot move the other.
"""

from curate.metrics.upstream.differences import why_differ
from curate.metrics.upstream.scoring import METRICS, score_item
from curate.metrics.upstream.verdicts import Verdict

__all__ = ["METRICS", "Verdict", "score_item", "why_differ"]
