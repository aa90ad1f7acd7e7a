"""Precision, recall and F1 averaged over classes: option letters, or entity types."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

import numpy as np

from curate.metrics.bootstrap import Draws, Estimate, Floats, ratio
from curate.metrics.sound import Gold, count_mentions
from curate.replies.answers import Answer, Form, Letters
from curate.schemas.tasks import CHOICE_KINDS, Kind

MACRO_KINDS: tuple[Kind, ...] = (*CHOICE_KINDS, "extraction")
MACRO_METRICS = ("macro_precision", "macro_recall", "macro_f1")

Tally = Counter[tuple[str, int]]
"""One item's counts, by class and by which of the three below is counted."""
_SHARED, _WANTED, _GIVEN = range(3)


def _entries(answer: Answer | None, form: Form) -> Counter[tuple[str, str]]:
    if answer is None:
        return Counter()
    if form.kind == "extraction":
        return count_mentions(answer, form)
    return Counter((letter, letter) for letter in cast(Letters, answer))


def tally(gold: Gold, answer: Answer | None) -> Tally:
    wanted, given = _entries(gold.answer, gold.form), _entries(answer, gold.form)
    return Counter(
        (name, column)
        for column, entries in ((_SHARED, wanted & given), (_WANTED, wanted), (_GIVEN, given))
        for name, _ in entries.elements()
    )


def macro_estimates(tallies: Sequence[Tally], draws: Draws) -> dict[str, Estimate]:
    """The means over the classes that occur in a gold or an answer, as scikit-learn takes them."""
    names = sorted({name for counted in tallies for name, _ in counted})
    if not names:
        return dict.fromkeys(MACRO_METRICS, Estimate(None, 0))
    places = {name: place for place, name in enumerate(names)}
    counts = np.zeros((len(tallies), 3 * len(names)))
    for row, counted in enumerate(tallies):
        for (name, column), count in counted.items():
            counts[row, column * len(names) + places[name]] = count

    varies = draws.can_vary(counts.sum(axis=1) > 0)
    # The first row is the data itself, and the rest are its resamples.
    means = _class_means(np.vstack([counts.sum(axis=0), draws.sums(counts)]))
    return {
        metric: Estimate(float(values[0]), len(tallies), values[1:] if varies else None)
        for metric, values in zip(MACRO_METRICS, means, strict=True)
    }


def _class_means(totals: Floats) -> list[Floats]:
    shared, wanted, given = np.hsplit(totals, 3)
    classes = (wanted + given > 0).sum(axis=1)
    return [
        ratio(ratio(shared, below, otherwise=0.0).sum(axis=1), classes)
        for below in (given, wanted, (wanted + given) / 2)
    ]
