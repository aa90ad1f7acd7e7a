"""Checks across items."""

import polars as pl

from curate.checks.registry import Audit, check
from curate.findings import Finding
from curate.schemas.flagging import flag


@check
def duplicate_item(audit: Audit) -> list[Finding]:
    rows = audit.items.with_columns(first=pl.col("id").min().over("task", "item_hash"))
    repeats = rows.filter(pl.col("id") != pl.col("first"))
    return flag(repeats, "duplicate-item", pl.format("it asks the same as {}", "first"))
