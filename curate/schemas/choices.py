"""The named choices of the commands. Listing them in `--help` imports nothing heavy."""

from typing import Literal, get_args

Protocol = Literal["sound"]
PROTOCOLS: tuple[Protocol, ...] = get_args(Protocol)

OverallName = Literal["task-types", "leaderboard", "accuracy-f1"]
OVERALLS: tuple[OverallName, ...] = get_args(OverallName)

HardMethod = Literal["discriminating", "difficulty"]
SubsetMethod = Literal[HardMethod, "representative"]
SUBSET_METHODS: tuple[SubsetMethod, ...] = get_args(SubsetMethod)
