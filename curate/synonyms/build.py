"""Alias tables and gold labels to a dictionary."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from curate.codes import finding
from curate.errors import InputError, unknown
from curate.findings import Finding
from curate.schemas.tasks import TERM_KINDS, TermKind
from curate.synonyms.dictionary import Dictionary, Entry
from curate.synonyms.normalize import normalize_term


class Alias(NamedTuple):
    """`source` says that `alias` is another name of `canonical`.

    With no alias it says only that the term is in use, as a gold label does. Such a term can
    still be another's alias.
    """

    kind: TermKind
    canonical: str
    alias: str | None
    source: str


def build_dictionary(aliases: Iterable[Alias]) -> tuple[Dictionary, list[Finding]]:
    """The dictionary, and a warning for each term left alone because its sources disagree."""
    sources: defaultdict[tuple[TermKind, str], set[str]] = defaultdict(set)
    # For each term, the canonicals claimed for it, each with the sources that claim it.
    claims: defaultdict[tuple[TermKind, str], defaultdict[str, set[str]]] = defaultdict(
        lambda: defaultdict(set)
    )
    for row in aliases:
        canonical, alias = _normalized(row)
        for term in (canonical, alias):
            sources[row.kind, term].add(row.source)
            # A term that has aliases claims itself, so a chain through it is a conflict.
            if alias != canonical:
                claims[row.kind, term][canonical].add(row.source)

    entries, findings = [], []
    for (kind, term), named_in in sorted(sources.items()):
        claimed: Mapping[str, set[str]] = claims.get((kind, term), {})
        if len(claimed) > 1:
            findings.append(_conflict(kind, term, claimed))
        canonical = next(iter(claimed)) if len(claimed) == 1 else term
        entries.append(Entry(kind, term, canonical, tuple(sorted(named_in))))
    return Dictionary(tuple(entries)), findings


def _normalized(row: Alias) -> tuple[str, str]:
    if row.kind not in TERM_KINDS:
        raise InputError(f"{row.source}: {unknown('kind of term', row.kind, TERM_KINDS)}")
    canonical = normalize_term(row.kind, row.canonical)
    if not canonical:
        raise InputError(f"{row.source}: a canonical term is blank (its alias is {row.alias!r})")
    return canonical, normalize_term(row.kind, row.alias or "") or canonical


def _conflict(kind: TermKind, term: str, claimed: Mapping[str, set[str]]) -> Finding:
    roles = " and as ".join(
        ("a canonical term" if canonical == term else f"an alias of {canonical}")
        + f" ({', '.join(sorted(sources))})"
        for canonical, sources in sorted(claimed.items())
    )
    message = f"the {kind} {term} is given as {roles}, so it is joined to no other canonical"
    return finding("synonym-conflict", message)
