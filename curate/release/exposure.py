"""Warnings, for the private release alone, of hidden answers that can be had elsewhere."""

import re
from collections.abc import Collection, Iterator

import polars as pl

from curate.findings import Finding
from curate.loaders.benchmark import Benchmark
from curate.report.wording import some
from curate.schemas.items import LETTERS
from curate.schemas.records import HELD_OUT, Record
from curate.schemas.tasks import CHOICE_KINDS, LINGLAN
from curate.subsets import Selection
from curate.subsets.siblings import families

_HINTS = {
    "holdout-published": "Hold out items that were never published; name their tasks in [holdout].",
    "holdout-sibling": "Exclude one of the two items, or reword the one that quotes the other.",
    "holdout-short": "Ask for another size: a case is held out whole or not at all.",
    "holdout-revealed": "If they must stay hidden, hold out more items before you publish.",
}


def published_upstream(loaded: Benchmark) -> pl.DataFrame:
    """The records that came from a recognised edition, or from files named as LingLan's are."""
    names = [(task.file or "").rpartition("/")[2] for task in LINGLAN]
    names += [source.name for source in loaded.sources if source.edition]
    file = pl.col("file").str.extract(r"[^/\\]*$", 0)
    # An archive's member has a name of its own, so an edition is also known by its ids.
    of_edition = pl.col("id").str.contains(r"medcalc_\d+$") & any(s.edition for s in loaded.sources)
    return loaded.records.filter(file.is_in(names) | of_edition)


def exposures(
    items: pl.DataFrame, drawn: Selection, published: Collection[str]
) -> Iterator[Finding]:
    hidden = items.filter(HELD_OUT).sort("id")
    if known := sorted({*drawn.ids} & {*published}):
        count = f"{len(known):,} of {hidden.height:,} held-out items"
        yield _warning("holdout-published", f"{count} were published with answers: {some(known)}")
    for item_id in known:
        yield _warning("holdout-published", "it was published with its answer", item_id)
    for short in drawn.shortfalls:
        yield _warning("holdout-short", f"only {short.selected:,} of {short.task} are held out")
    quoted = [
        each
        for family in hidden.with_columns(families(hidden)).partition_by("family")
        for each in _quoted(family.to_dicts())
    ]
    yield from quoted
    if ids := [each.item_id or "" for each in quoted]:
        message = f"other held-out questions show the answers of {some(ids)}"
        yield _warning("holdout-sibling", message)


def revealed(items: pl.DataFrame, were_hidden: Collection[str]) -> Iterator[Finding]:
    if ids := sorted({*items.filter(~HELD_OUT)["id"]} & {*were_hidden}):
        yield _warning("holdout-revealed", f"answers once hidden are now public: {some(ids)}")


def _quoted(family: list[Record]) -> Iterator[Finding]:
    for item in family:
        if item["kind"] in ("calculation", "extraction"):
            continue
        parts = _gold_parts(item)
        # What an item's own question holds, a sibling cannot give away.
        if all(part in item["question"] for part in parts):
            continue
        others = [each for each in family if each is not item]
        if telling := [each["id"] for each in others if _shows(each, parts)]:
            message = f"its answer can be read in the question or options of {some(telling)}"
            yield _warning("holdout-sibling", message, item["id"])


def _shows(item: Record, parts: list[str]) -> bool:
    texts = [item["question"] or "", *(item["options"] or ())]
    return any(all(part in text for part in parts) for text in texts)


def _gold_parts(item: Record) -> list[str]:
    """Labels, or herbs without their doses, since a sibling may punctuate them otherwise."""
    gold = item["answer"]
    if item["kind"] in CHOICE_KINDS:
        gold = ",".join(item["options"][LETTERS.index(letter)] for letter in gold.split(","))
    return [re.split("[:：]", part)[0].strip() for part in re.split("[,，、;；]", gold)]


def _warning(code: str, message: str, item_id: str | None = None) -> Finding:
    return Finding(
        code=code, severity="warning", item_id=item_id, message=message, hint=_HINTS[code]
    )
