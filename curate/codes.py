"""Every finding's code, with its default severity and how to mend it. Codes never change."""

from typing import NamedTuple

from curate.findings import Finding, Severity


class Code(NamedTuple):
    severity: Severity
    hint: str


CODES = {
    # Files
    "unreadable": Code("error", "Mend the file here, or get a whole copy of it."),
    "missing-file": Code("warning", "Restore the file, unless it was left out on purpose."),
    "ignored-file": Code("warning", "Name the file as a source of its own to include it."),
    "ignored-column": Code("info", "Rename the column if it is a field of the items."),
    "edition": Code("info", "Name the edition beside any score."),
    # The schema
    "missing-field": Code("error", "Fill in the field."),
    "invalid-field": Code("error", "Write the field as the schema of the item's kind describes."),
    "unknown-task": Code("error", "Name a task of the catalogue, or one of the seven kinds."),
    "duplicate-id": Code("error", "Give each item an id of its own."),
    "answer-not-in-options": Code("error", "Correct the answer, or add the missing option."),
    "option-count": Code("error", "Give the item from 2 to 26 options."),
    # LingLan's layout
    "broken-case": Code("error", "Give the case the same text in all three reasoning files."),
    "hard-mismatch": Code("error", "Take fullset and hardset from the same commit."),
    # Items
    "duplicate-option": Code("error", "Replace one of the two options."),
    "duplicate-item": Code("warning", "Remove one of the two items."),
    "markup": Code("warning", "Replace the markup with plain text."),
    "reversed-limits": Code("error", "Swap the two limits."),
    # Releases
    "exclusion-edition": Code("warning", "Check that the rule means the same items here."),
    "unused-exclusion": Code("warning", "Correct the exclusion, or remove it."),
    "subset": Code("info", "Run more models on more items for a fuller subset."),
    "suspect-label": Code("warning", "Have an expert check the answer."),
    "synonym-conflict": Code("warning", "Keep the alias under one term only."),
    "gold-not-full-marks": Code("error", "Rewrite the answer plainly, or exclude the item."),
}


def finding(
    code: str,
    message: str,
    *,
    item_id: str | None = None,
    file: str | None = None,
    line: int | None = None,
    field: str | None = None,
) -> Finding:
    severity, hint = CODES[code]
    return Finding(
        code=code,
        severity=severity,
        item_id=item_id,
        file=file,
        line=line,
        field=field,
        message=message,
        hint=hint,
    )
