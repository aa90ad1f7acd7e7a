"""Which terms mean the same: normalising, building a dictionary and looking up."""

from curate.synonyms.build import Alias, build_dictionary
from curate.synonyms.dictionary import Dictionary, Entry
from curate.synonyms.lexicon import starter_aliases
from curate.synonyms.normalize import fold, normalize_term

__all__ = [
    "Alias",
    "Dictionary",
    "Entry",
    "build_dictionary",
    "fold",
    "normalize_term",
    "starter_aliases",
]
