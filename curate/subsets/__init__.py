"""Subsets of a benchmark: hard ones from models' results, and representative ones from none."""

import polars as pl

from curate.errors import InputError
from curate.schemas.choices import SubsetMethod
from curate.subsets.hard import select_hard
from curate.subsets.representative import select_representative
from curate.subsets.selection import HeldOut, Selection, Shortfall

__all__ = ["HeldOut", "Selection", "Shortfall", "select", "select_hard", "select_representative"]


def select(
    results: pl.DataFrame | None,
    items: pl.DataFrame | None,
    *,
    size: int,
    method: SubsetMethod,
    seed: int,
    stratify: str | None,
) -> Selection:
    if method != "representative":
        if results is None:
            raise InputError(f"the method {method!r} needs models' results")
        return select_hard(
            results, size=size, method=method, seed=seed, items=items, stratify=stratify
        )
    if items is None or results is not None:
        raise InputError("the method 'representative' needs a source, and takes no results")
    return select_representative(items, size=size, seed=seed, stratify=stratify)
