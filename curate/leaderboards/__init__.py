"""Several runs side by side: ranks, paired tests, the drop on Hard, and breakdowns."""

from curate.leaderboards.breakdowns import Group, break_down
from curate.leaderboards.differences import Difference, protocol_differences
from curate.leaderboards.pairs import Comparison, compare
from curate.leaderboards.standings import Standing, standings

__all__ = [
    "Comparison",
    "Difference",
    "Group",
    "Standing",
    "break_down",
    "compare",
    "protocol_differences",
    "standings",
]
