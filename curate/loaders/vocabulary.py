"""A benchmark's synonym dictionary."""

from collections.abc import Iterable, Iterator

import polars as pl

from curate.findings import Finding
from curate.replies import parse_gold
from curate.replies.answers import Form, Herb
from curate.schemas.tasks import TASKS
from curate.synonyms import Alias, Dictionary, build_dictionary, normalize_term, starter_aliases


def dictionary_for(
    items: pl.DataFrame, aliases: Iterable[Alias] = ()
) -> tuple[Dictionary, list[Finding]]:
    """From the gold labels, `aliases` and the starter lexicon.

    Items that use no dictionary get an empty one, so that the lexicon cannot move their release id.
    """
    if not any(TASKS[task].terms for task in items["task"].unique()):
        return build_dictionary(aliases)
    return build_dictionary([*starter_aliases(), *aliases, *set(gold_labels(items))])


def gold_labels(items: pl.DataFrame) -> Iterator[Alias]:
    for name, answer in items.select("task", "answer").unique().iter_rows():
        task = TASKS[name]
        if task.terms is None:
            continue
        labels = parse_gold(answer, Form(task.kind, terms=task.terms))
        for label in labels if isinstance(labels, tuple) else ():
            term = label.name if isinstance(label, Herb) else str(label)
            if normalize_term(task.terms, term):
                yield Alias(task.terms, term, None, "gold labels")
