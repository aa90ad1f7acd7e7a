"""The job of `hard`."""

from curate.loaders.sources import AnyPath, Paths, as_paths, load_whole
from curate.loaders.tables import load_results
from curate.schemas.choices import SubsetMethod
from curate.subsets import Selection, select


def hard(
    results: Paths = (),
    *,
    size: int = 400,
    method: SubsetMethod = "discriminating",
    seed: int = 0,
    source: AnyPath | None = None,
    stratify: str | None = None,
) -> Selection:
    """Select `size` items of each task from models' per-item results.

    The method `representative` takes no results, only the `source` that holds the items.
    """
    paths = as_paths(results)
    items = None if source is None else load_whole(source).items
    table = load_results(paths) if paths else None
    return select(table, items, size=size, method=method, seed=seed, stratify=stratify)
