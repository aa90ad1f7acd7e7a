"""Bind the words of a term into clauses: what is said of what."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from curate.synonyms.vocabulary import Word

PLACES = ("organ", "place")
# Said of the blood or qi before it (血热), not a cause of its own.
_QUALITIES = ("寒", "热", "燥")


class Clause(NamedTuple):
    """Neither side has an order. 肝肾阴虚 says 阴虚 of 肝 and 肾; 清热 says 清 of 热."""

    subjects: frozenset[str]
    said: frozenset[str]


def syndrome_clauses(words: list[Word]) -> list[Clause]:
    """Each nature belongs to the places before it, or failing that to the first after it."""
    parts = {word.part for word in words}
    # Beside a place, the verb only says that the cause is there: 湿热蕴脾 is 脾经湿热.
    placed = "nature" in parts and not parts.isdisjoint(PLACES)
    clauses: list[tuple[set[str], set[str]]] = [(set(), set())]
    for is_place, run in groupby(words, lambda word: word.part in PLACES):
        if not is_place:
            clauses[-1][1].update(_natures(list(run), placed))
        elif clauses[-1][0]:
            clauses.append(({word.text for word in run}, set()))
        else:
            clauses[-1][0].update(word.text for word in run)
    return [Clause(frozenset(places), frozenset(natures)) for places, natures in clauses]


def _natures(words: list[Word], placed: bool) -> Iterator[str]:
    """A state is joined to its substances: 气阴两虚 gives 气虚 and 阴虚, and 伤阴 gives 阴伤."""
    substances: list[str] = []
    harmed = False
    for part, text in words:
        if part == "substance":
            substances.append(text)
        elif substances and not harmed and (part != "nature" or text in _QUALITIES):
            yield from (substance + text for substance in substances)
            substances = []
        elif part == "harm":
            harmed = True
        elif not (placed and part == "lodging"):
            yield text
    if harmed:
        yield from [substance + "伤" for substance in substances] or ["伤"]
    else:
        yield from substances


def treatment_clauses(words: list[Word]) -> list[Clause]:
    """Each run of actions takes the objects after it. A manner (辛温) stands alone."""
    clauses: list[tuple[set[str], set[str]]] = []
    last = "manner"
    for part, text in words:
        if "manner" in (part, last) or part == "action" != last:
            clauses.append((set(), set()))
        objects, actions = clauses[-1]
        (actions if part in ("action", "manner") else objects).add(text)
        last = part
    return [Clause(frozenset(objects), frozenset(actions)) for objects, actions in clauses]
