"""Checks on a calculation."""

import polars as pl

from curate.checks.registry import Audit, check
from curate.findings import Finding
from curate.schemas.flagging import flag


@check
def nothing_asked(audit: Audit) -> list[Finding]:
    blank = pl.col("note").is_null() & pl.col("question").is_null()
    rows = audit.of_kind("calculation").filter(blank)
    return flag(rows, "missing-field", "the item has neither a note nor a question", "question")


@check
def reversed_limits(audit: Audit) -> list[Finding]:
    lower, upper = (pl.col(name).cast(pl.Float64, strict=False) for name in ("lower", "upper"))
    message = pl.format("the lower limit {} is above the upper limit {}", "lower", "upper")
    return flag(audit.items.filter(lower > upper), "reversed-limits", message, "lower")
