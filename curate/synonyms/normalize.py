"""Differences of spelling that never change what a term means."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from curate.schemas.tasks import TermKind

_BLANK = re.compile(r"[\s\u200b-\u200d\u2060\ufeff]+")
# OpenCC is given Han text alone, as it cannot take every Python string (lone surrogates).
_HAN = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]+")
_VARIANTS = str.maketrans("淤痺濇沈", "瘀痹涩沉")
_ENDINGS: dict[TermKind | None, tuple[str, ...]] = {
    "syndrome": ("证候", "症候", "证", "症", "型"),
    "treatment": ("证", "法"),
}
# 法 is part of these words, as it is of 汗法 and the other names of two characters.
_NEEDS_FA = ("疗法", "手法", "方法", "治法")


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


@lru_cache(maxsize=1 << 16)
def normalize_term(kind: TermKind | None, text: str) -> str:
    """The spelling in which terms are compared: folded, and without an ending such as 证.

    An ending alone is kept, so that it equals nothing else.
    """
    seen = set()
    while text not in seen:
        seen.add(text)
        text = fold(text)
        if kind in ("syndrome", "treatment"):
            text = text.translate(_VARIANTS)
        text = _without_endings(kind, text)
    return text


def _without_endings(kind: TermKind | None, text: str) -> str:
    endings, end = _ENDINGS.get(kind, ("证",)), len(text)
    while ending := next((each for each in endings if text.endswith(each, 1, end)), None):
        if ending == "法" and (end == 2 or text.endswith(_NEEDS_FA, 0, end)):
            break
        end -= len(ending)
    return text[:end]
