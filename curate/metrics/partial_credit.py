"""Partial credit for compound labels: 气滞 is a part of 气滞血瘀."""

import math
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import NamedTuple

from curate.schemas.tasks import TermKind
from curate.synonyms import Dictionary
from curate.synonyms.elements import Element


class _Term(NamedTuple):
    name: str
    key: str
    elements: frozenset[Element]
    anchors: frozenset[Element]
    """Two terms earn nothing unless they share one of these."""


class _Judge:
    """What pairs of one kind of term earn under one dictionary."""

    def __init__(self, dictionary: Dictionary, kind: TermKind | None) -> None:
        self._dictionary, self._kind = dictionary, kind
        self.read = lru_cache(maxsize=1 << 16)(self._read)
        self.partial = lru_cache(maxsize=1 << 18)(self._partial)

    def _read(self, name: str) -> _Term:
        elements = frozenset(self._dictionary.elements(self._kind, name))
        anchors = frozenset(e for e in elements if self._kind != "herb" or e.role == "base")
        return _Term(name, self._dictionary.key(self._kind, name), elements, anchors)

    def _partial(self, a: str, b: str) -> float:
        # Two herbs get here only as forms of one drug, and then other processing is a near miss.
        if self._kind != "herb" and self._dictionary.contrast(self._kind, a, b):
            return 0.0
        left, right = self.read(a).elements, self.read(b).elements
        # Terms that do not match differ somewhere, if only in how their elements are arranged.
        shared = len(left & right) - (left == right)
        return 2 * shared / (len(left) + len(right))

    def credits(self, wanted: Collection[str], given: Collection[str]) -> list[list[float]]:
        offered = [*map(self.read, given)]
        return [
            [
                1.0
                if a.key == b.key
                else self.partial(a.name, b.name)
                if a.anchors & b.anchors
                else 0.0
                for b in offered
            ]
            for a in map(self.read, wanted)
        ]


@lru_cache(maxsize=16)
def _judge(key: Callable[..., str], kind: TermKind | None) -> _Judge:
    # A bound method hashes by its owner's identity, where a dictionary would hash every entry.
    return _Judge(key.__self__, kind)  # type: ignore[attr-defined]


def element_f1(
    wanted: Collection[str], given: Collection[str], dictionary: Dictionary, kind: TermKind | None
) -> float:
    """F1 under the best one-to-one matching, where a pair may earn a part of a match."""
    if not wanted or not given:
        return float(not wanted and not given)
    credits = _judge(dictionary.key, kind).credits(wanted, given)
    return 2 * _best_total([row for row in credits if any(row)]) / (len(wanted) + len(given))


def _best_total(credits: list[list[float]]) -> float:
    best = [*map(max, credits)]
    if len({row.index(most) for row, most in zip(credits, best, strict=True)}) == len(credits):
        return math.fsum(best)  # No two labels want the same partner.

    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(credits, maximize=True)
    return math.fsum(credits[row][column] for row, column in zip(rows, columns, strict=True))
