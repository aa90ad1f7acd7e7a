"""Differences of spelling that never change what a term means."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from curate.schemas.tasks import TermKind

_BLANK = re.compile(r"[\s\u200b-\u200d\u2060\ufeff]+")
# OpenCC is given Han text alone, as it cannot take every Python string (lone surrogates).
_HAN = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]+")


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


@lru_cache(maxsize=1 << 17)
def fold(text: str) -> str:
    """`text` in one width, case and script (simplified), without spaces."""
    # One step can make work for another, so they are repeated until nothing is new.
    seen = set()
    while text not in seen:
        seen.add(text)
        text = _BLANK.sub("", unicodedata.normalize("NFKC", text).casefold())
        text = _HAN.sub(lambda run: _simplifier()(run[0]), text)
    return text


def normalize_term(kind: TermKind | None, text: str) -> str:
    """The spelling in which terms are compared: folded, and without a final 证.

    The rules are the same for every `kind`. 证 alone is kept, so that it equals nothing else.
    """
    folded = fold(text)
    stem = folded.rstrip("证")
    return folded if stem in ("", folded) else normalize_term(kind, stem)
