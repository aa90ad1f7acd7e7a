"""JSON as models write it: any quotes, full-width signs, and commas or brackets missing.

Numbers stay text, so that their written places survive.
"""

import json
import re
from collections.abc import Iterator
from typing import TypeAlias

Json: TypeAlias = "str | list[Json] | dict[str, Json] | None"

_MAX_DEPTH = 24
# A quote ends a string only before a sign of JSON, which lets unescaped quotes stand inside.
_ENDS_VALUE = r"(?=[ \t]*+(?:[,，、:：}\]\r\n]|//|\Z)|[ \t]++[\"'“])"


def _string(opener: str, closer: str) -> str:
    body = rf"(?:[^\\{closer}]++|\\.?|[{closer}](?!{_ENDS_VALUE}))*+"
    return rf"{opener}({body})[{closer}]?"


_STRINGS = "|".join([_string('"', '"'), _string("'", "'"), _string("“", '”"')])
_TOKEN = re.compile(
    rf"(?:[\s,，、:：]|//[^\n]*+)*+(?:{_STRINGS}|(?P<open>[{{\[])|(?P<close>[}}\]]|\Z)"
    r"|(?P<bare>(?:[^,，:：{}\[\]\n]|(?<=\d),(?=\d{3}(?!\d)))++))",
    re.DOTALL,
)
_KEY = r"""(?:["'“][^"'”\n]{1,80}+["'”]|\w{1,40}+)\s*+[:：]"""
_OBJECT_START = re.compile(rf"(?:\[\s*+)?\{{\s*+(?:\}}|//|{_KEY})")


def read_value(text: str, start: int = 0) -> tuple[Json, int]:
    """The value that begins at `start`, and where it ends."""
    stack: list[tuple[str, list[Json]]] = []
    while token := _TOKEN.match(text, start):
        start = token.end()
        if token["open"]:
            if len(stack) == _MAX_DEPTH:
                break
            stack.append((token["open"], []))
            continue
        value = _container(*stack.pop()) if stack and token["close"] is not None else _scalar(token)
        if not stack:
            return value, start
        stack[-1][1].append(value)
    return None, start


def find_objects(text: str) -> Iterator[Json]:
    """Each outermost object, or list of objects, in the text."""
    end = 0
    while found := _OBJECT_START.search(text, end):
        value, end = read_value(text, found.start())
        if value or (value is not None and text[end - 1] in "}]"):
            yield value


def strings_in(value: Json) -> list[str]:
    """Every string that a value holds, in order, without the keys."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [string for member in value for string in strings_in(member)]
    return [] if value is None else [value]


def _container(opener: str, members: list[Json]) -> Json:
    if opener == "[":
        return members
    pairs = zip(members[::2], members[1::2], strict=False)
    return {key.strip(): value for key, value in pairs if isinstance(key, str)}


def _scalar(token: re.Match[str]) -> str | None:
    if token["close"] is not None:
        return None
    if token["bare"]:
        word = token["bare"].strip()
        return None if word in ("null", "None") else word
    body = token[1] or token[2] or token[3] or ""
    if "\\" not in body:
        return body
    try:
        decoded: str = json.loads(f'"{body}"', strict=False)
    except ValueError:
        return body.replace("\\n", "\n").replace("\\'", "'")
    return decoded.encode("utf-8", "replace").decode("utf-8")  # An escape can be half a pair.
