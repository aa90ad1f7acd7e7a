"""Checks on an item's wording."""

import polars as pl

from curate.checks.registry import Audit, check
from curate.findings import Finding
from curate.schemas.flagging import excerpt, flag

_TAG = r"</?(?:p|br|div|span|b|i|u|em|strong|su[bp]|font|img|table|t[rdh])(?:\s[^<>]*)?/?>"
_ENTITY = r"&(?:nbsp|amp|lt|gt|quot|[lr]dquo|#\d+);"


@check
def markup(audit: Audit) -> list[Finding]:
    found = pl.col("question").str.extract(f"(?i){_TAG}|{_ENTITY}", 0)
    rows = audit.items.with_columns(found=found).drop_nulls("found")
    message = pl.format("the question holds the HTML {}", excerpt(pl.col("found")))
    return flag(rows, "markup", message, "question")
