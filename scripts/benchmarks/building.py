"""A full build of made-up items in LingLan's layout, at its size and at ten times that."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.linglan import linglan_folder
from benchmarks.measuring import Result, Usage, curate


def measure(folder: Path) -> Iterator[Result]:
    small, large = _build(folder / "small", 1), _build(folder / "large", 10)
    what = f"296,200 items ({large.seconds:.1f} s) / 29,620 items ({small.seconds:.1f} s)"
    yield Result(what, large.seconds / small.seconds, at_most=12)
    yield Result("296,200 items, peak memory in GB", large.gigabytes, at_most=3)


def _build(folder: Path, scale: int) -> Usage:
    source, release = linglan_folder(folder / "source", scale), folder / "release"
    usage = curate("build", "linglan", "--source", source, "--out", release)
    if not release.is_dir():  # A build that was refused would be quick.
        raise SystemExit(f"the build at scale {scale} wrote no release")
    return usage
