"""With every check on, time grows in step with the number of items, and memory stays modest."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.generating import choice_csv
from benchmarks.measuring import Result, Usage, curate


def measure(folder: Path) -> Iterator[Result]:
    small, large = (_validate(folder, count) for count in (30_000, 300_000))
    what = f"time to validate 300,000 items / time for 30,000 ({small.seconds:.2f} s)"
    yield Result(what, large.seconds / small.seconds, at_most=12)
    yield Result("gigabytes to validate 300,000 items", large.gigabytes, at_most=2)


def _validate(folder: Path, count: int) -> Usage:
    path = folder / f"{count}.csv"
    choice_csv(path, count)
    return curate("validate", path, "--task", "single_choice", repeats=2)
