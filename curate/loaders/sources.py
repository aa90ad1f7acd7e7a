"""Tell what a source is, and load it."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from curate import progress
from curate.errors import InputError, unknown
from curate.loaders.benchmark import Benchmark, combine, with_unique_ids
from curate.loaders.frozen import is_release, load_release
from curate.loaders.item_files import load_file
from curate.loaders.layout import AS_WRITTEN, Layout
from curate.loaders.linglan import load_linglan
from curate.schemas.tasks import TASKS

AnyPath = str | PathLike[str]
Paths = AnyPath | Iterable[AnyPath]


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]


def load(sources: Paths, layout: Layout = AS_WRITTEN) -> Benchmark:
    return merge([load_source(path, layout) for path in as_paths(sources)])


def load_whole(sources: Paths, layout: Layout = AS_WRITTEN) -> Benchmark:
    """For a job whose result would be wrong with a record missing."""
    benchmark = load(sources, layout)
    if benchmark.damage or not benchmark.rejected.is_empty():
        raise InputError(
            f"{', '.join(map(str, as_paths(sources)))}: some records are not valid items. Mend "
            'them, or build a release without them (on_error = "keep" or "drop")',
            [finding for finding in benchmark.findings if finding.severity == "error"],
        )
    return benchmark


def merge(parts: list[Benchmark]) -> Benchmark:
    if not parts:
        raise InputError("no source was given")
    return with_unique_ids(parts[0] if len(parts) == 1 else combine(parts))


def load_source(path: Path, layout: Layout = AS_WRITTEN) -> Benchmark:
    for task in (layout.task, *layout.sheets.values()):
        if task is not None and task not in TASKS:
            raise InputError(unknown("task", task, TASKS))
    progress.step(f"Reading {path.name}")
    if not path.is_dir():
        return load_file(path, layout).with_prefix(layout.id_prefix)
    if layout.columns or layout.sheets:
        raise InputError(f"{path}: a folder has no columns or sheets to map")
    benchmark = load_release(path) if is_release(path) else load_linglan(path)
    return benchmark.with_prefix(layout.id_prefix)
