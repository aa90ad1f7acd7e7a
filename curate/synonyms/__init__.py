"""Which terms mean the same: normalising, reading elements, building a dictionary, looking up."""

from curate.synonyms.build import Alias, build_dictionary
from curate.synonyms.dictionary import Dictionary, Entry
from curate.synonyms.explaining import Match, explain
from curate.synonyms.herbs import split_herb
from curate.synonyms.lexicon import starter_aliases
from curate.synonyms.normalize import fold, normalize_term
from curate.synonyms.reviewing import Decision
from curate.synonyms.storage import read_dictionary

__all__ = [
    "Alias",
    "Decision",
    "Dictionary",
    "Entry",
    "Match",
    "build_dictionary",
    "explain",
    "fold",
    "normalize_term",
    "read_dictionary",
    "split_herb",
    "starter_aliases",
]
