"""A short subset that mirrors the whole, for when a full run is too slow."""

import polars as pl

from curate.subsets import drawing
from curate.subsets.selection import Selection


def select_representative(
    items: pl.DataFrame, *, size: int, seed: int = 0, stratify: str | None = None
) -> Selection:
    """A seeded sample of `size` items a task, in which each stratum keeps its share.

    Without `stratify`, an item's stratum is its calculator, or failing that its subject.
    """
    drawing.check_size_and_seed(size, seed)
    drawing.check_items(items)
    if stratify is None:
        stratum = pl.coalesce("calculator", "subject")
    else:
        stratum = drawing.stratum_field(items, stratify)
    offered = drawing.candidates(items, case=drawing.CASE_FIELD, stratum=stratum, seed=seed)
    chosen = drawing.draw(offered.with_columns(merit=0.0, hardness=0.0, barred=False), size)
    return Selection(
        ids=tuple(chosen["id"]),
        method="representative",
        shortfalls=drawing.shortfalls(offered, chosen, size),
    )
