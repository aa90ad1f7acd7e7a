"""Phrases that several views share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from curate.findings import SEVERITIES, Finding
from curate.subsets import Selection


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], shown: int = 5) -> str:
    rest = f" and {len(names) - shown:,} more" if len(names) > shown else ""
    return ", ".join(names[:shown]) + rest


def tally(findings: Iterable[Finding]) -> str:
    counts = Counter(finding.severity for finding in findings)
    nouns = {"error": "error", "warning": "warning", "info": "note"}
    parts = [
        counted(counts[severity], nouns[severity]) for severity in SEVERITIES if counts[severity]
    ]
    return ", ".join(parts) or "no findings"


def selection_remarks(selection: Selection) -> Iterator[str]:
    if selection.unrun:
        yield f"no model has run {counted(len(selection.unrun), 'item')}: {some(selection.unrun)}"
    if selection.unknown:
        yield f"results for ids that no item has: {some(selection.unknown)}"
    if selection.shortfalls:
        short = [f"{each.task or 'all'} ({each.selected})" for each in selection.shortfalls]
        yield f"fewer items than were asked for in {some(short)}"
    if held := selection.held_out:
        agreement = "undefined" if held.spearman is None else f"{held.spearman:.2f}"
        yield (
            f"held-out models score {held.subset_accuracy:.1%} on it and {held.full_accuracy:.1%} "
            f"on all items, with rank agreement {agreement} (Spearman, {held.splits} splits)"
        )
