"""The record of every decision that a build takes about an item."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from curate.loaders.benchmark import Benchmark


@dataclass(frozen=True, kw_only=True)
class Entry:
    id: str
    action: Literal["drop", "change", "keep"]
    rule: str
    reason: str
    field: str | None = None
    old: str | None = None
    new: str | None = None
    source: str | None = None
    """Who or what decided."""
    refreshed: dict[str, dict[str, str | None]] | None = None
    """The `old` and `new` of each field that followed from the change."""


def dropped(benchmark: Benchmark, drops: Iterable[Entry]) -> list[Entry]:
    """One entry for each record that goes, so that the counts add up even if an id repeats."""
    by_id = {entry.id: entry for entry in drops}
    return [by_id[item_id] for item_id in benchmark.records["id"] if item_id in by_id]
