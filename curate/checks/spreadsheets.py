"""Values that a spreadsheet has rewritten. They are reported, never guessed back."""

from dataclasses import replace

import polars as pl

from curate.checks.fields import each_option, search
from curate.checks.registry import Audit, check
from curate.findings import Finding
from curate.schemas.flagging import excerpt, flag
from curate.schemas.tasks import CHOICE_KINDS

_ERROR = r"#(?:NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|N/A)"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_SHORT_DATE = rf"[0-9]{{1,2}}-{_MONTH}|{_MONTH}-[0-9]{{2}}"
_DATE = (
    rf"{_SHORT_DATE}|(?:[0-9]{{4}}年)?[0-9]{{1,2}}月[0-9]{{1,2}}日"
    r"|[0-9]{1,2}/[0-9]{1,2}/[0-9]{4}"
    r"|[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}(?:[ T]00:00(?::00)?)?"
)
_SERIAL = r"[2-5][0-9]{4}(?:\.0+)?"  # days since 1900: the years 1954 to 2064
_RANGE = r"[0-9]{1,3} ?[-/~～–] ?[0-9]{1,3}"


def _is(text: pl.Expr, pattern: str) -> pl.Expr:
    return text.str.contains(rf"^\s*(?:{pattern})\s*$")


def _damage(rows: pl.DataFrame, value: str, what: str, field: pl.Expr | str) -> list[Finding]:
    """An error where `is_gold`, for no reply can then be marked rightly; a warning elsewhere."""
    message = pl.format(f"{{}} looks like {what}", excerpt(pl.col(value)))
    findings = flag(rows, "spreadsheet-damage", message, field)
    return [
        each if is_gold else replace(each, severity="warning")
        for each, is_gold in zip(findings, rows["is_gold"], strict=True)
    ]


@check
def formula_error(audit: Audit) -> list[Finding]:
    fields = search(audit.items, rf"^{_ERROR}$").filter(pl.col("field") != "options")
    fields = fields.with_columns(is_gold=pl.col("field") == "answer")
    return _damage(fields, "found", "a failed formula", pl.col("field"))


@check
def rewritten_option(audit: Audit) -> list[Finding]:
    suspect = pl.col("options").list.eval(_is(pl.element(), f"{_ERROR}|{_DATE}|{_SERIAL}"))
    options = each_option(audit.of_kind(*CHOICE_KINDS).filter(suspect.list.any()))
    option = pl.col("option")

    def among(pattern: str) -> pl.Expr:
        return _is(option, pattern).any().over("item")

    dates = options.filter(_is(option, f"{_DATE}|{_SERIAL}") & among(_RANGE))
    serials = options.filter(_is(option, _SERIAL) & among(_DATE) & ~among(_RANGE))
    return [
        *_damage(options.filter(_is(option, _ERROR)), "option", "a failed formula", "options"),
        *_damage(dates, "option", "a range or a fraction turned into a date", "options"),
        *_damage(serials, "option", "a date turned into a number", "options"),
    ]


@check
def rewritten_answer(audit: Audit) -> list[Finding]:
    dates = audit.items.with_columns(is_gold=True).filter(_is(pl.col("answer"), _SHORT_DATE))
    return _damage(dates, "answer", "a range or a fraction turned into a date", "answer")


@check
def rounded_id(audit: Audit) -> list[Finding]:
    items = audit.items.with_columns(is_gold=False)
    rounded = r"(?:^[0-9]|[0-9]\.[0-9]+)[Ee]\+[0-9]{2}$"
    return [
        each
        for field in ("id", "note_id", "case")
        for each in _damage(
            items.filter(pl.col(field).str.contains(rounded)), field, "a rounded number", field
        )
    ]
