"""The synonym dictionary, and the form in which a release stores it."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from curate.errors import InputError, unknown
from curate.schemas.tasks import TERM_KINDS, TermKind
from curate.synonyms.normalize import normalize_term

FORMAT_VERSION = 1
_POLICY = {"processed_herbs": "distinct"}


class Entry(NamedTuple):
    """A normalised term, the term that stands for its class, and who said so."""

    kind: TermKind
    term: str
    canonical: str
    sources: tuple[str, ...]


@dataclass(frozen=True)
class Dictionary:
    """Classes of synonyms. With no entries, terms match when they are equal after normalising."""

    entries: tuple[Entry, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "entries", tuple(sorted(self.entries)))

    @cached_property
    def _canonicals(self) -> dict[tuple[TermKind | None, str], str]:
        return {(entry.kind, entry.term): entry.canonical for entry in self.entries}

    def key(self, kind: TermKind | None, term: str) -> str:
        """Two terms match when their keys are equal, which makes matching an equivalence."""
        name = normalize_term(kind, term)
        return self._canonicals.get((kind, name), name)

    @cached_property
    def digest(self) -> str:
        """A short hash of the stored form, for a score's signature."""
        stored = json.dumps(self.to_json(), sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(stored.encode("utf-8")).hexdigest()[:12]

    def to_json(self) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "policy": dict(_POLICY),
            "entries": [
                {**entry._asdict(), "sources": list(entry.sources)} for entry in self.entries
            ],
        }

    @classmethod
    def from_json(cls, stored: object) -> Self:
        """Read what `to_json` wrote. Raises `InputError` on anything else."""
        if not isinstance(stored, dict) or type(stored.get("format_version")) is not int:
            raise InputError("not a synonym dictionary: it has no whole-number format_version")
        if (version := stored["format_version"]) != FORMAT_VERSION:
            advice = "; upgrade curate" if version > FORMAT_VERSION else ""
            raise _unusable(f"format_version is {version}, not {FORMAT_VERSION}{advice}")
        if stored.get("policy") != _POLICY:
            raise _unusable(f"policy must be {json.dumps(_POLICY)}")
        if not isinstance(stored.get("entries"), list):
            raise _unusable("entries must be a list")
        entries = [_read_entry(n, entry) for n, entry in enumerate(stored["entries"], start=1)]
        _check_classes(entries)
        return cls(tuple(entries))


def _unusable(cause: str) -> InputError:
    return InputError(f"synonym dictionary: {cause}")


def _read_entry(number: int, stored: object) -> Entry:
    match stored:
        case {"kind": kind, "term": str(term), "canonical": str(name), "sources": list(sources)}:
            if kind not in TERM_KINDS:
                raise _unusable(f"entry {number}: {unknown('kind', kind, TERM_KINDS)}")
            if term and name and all(isinstance(source, str) for source in sources):
                return Entry(kind, term, name, tuple(sources))
    raise _unusable(f"entry {number} needs a kind, a term, a canonical and a list of sources")


def _check_classes(entries: list[Entry]) -> None:
    """Refuse entries that a look-up would pass over, or follow only half way."""
    canonicals: dict[tuple[TermKind, str], str] = {}
    for number, (kind, term, canonical, _) in enumerate(entries, start=1):
        if (kind, term) in canonicals:
            raise _unusable(f"entry {number} repeats the {kind} {term!r}")
        if (name := normalize_term(kind, term)) != term:
            raise _unusable(f"entry {number}: {term!r} must be in its normalised form, {name!r}")
        canonicals[kind, term] = canonical
    for number, (kind, _, canonical, _) in enumerate(entries, start=1):
        if canonicals.get((kind, canonical)) != canonical:
            raise _unusable(f"entry {number}: {canonical!r} is not listed as its own canonical")
