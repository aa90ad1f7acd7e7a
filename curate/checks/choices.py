"""Checks on a choice item's options."""

import polars as pl

from curate.checks.registry import Audit, check
from curate.findings import Finding
from curate.schemas.flagging import excerpt, flag
from curate.schemas.tasks import CHOICE_KINDS


@check
def duplicate_option(audit: Audit) -> list[Finding]:
    text = pl.element().str.strip_chars()
    repeated = pl.col("options").list.eval(text.filter(text.is_duplicated())).list.first()
    rows = audit.of_kind(*CHOICE_KINDS).with_columns(repeated=repeated).drop_nulls("repeated")
    message = pl.format("the option {} occurs more than once", excerpt(pl.col("repeated")))
    return flag(rows, "duplicate-option", message, "options")
