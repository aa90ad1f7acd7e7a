"""JSON Lines. polars' own reader drops keys that it meets late and knows no line numbers."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import polars as pl

from curate.codes import finding
from curate.findings import Finding
from curate.reading.table import Table


def read_json(file: str, text: str) -> Table:
    damage: list[Finding] = []

    def objects() -> Iterator[tuple[int, dict[str, Any]]]:
        # Not splitlines(): it also breaks at U+2028, which JSON allows inside a string.
        for line, source in enumerate(text.split("\n"), 1):
            if not source.strip():
                continue
            try:
                yield line, _object(source)
            except ValueError as error:
                damage.append(finding("unreadable", str(error), file=file, line=line))

    table = from_objects(file, objects())
    return replace(table, damage=tuple(damage))


def from_objects(file: str, objects: Iterable[tuple[int, dict[str, Any]]]) -> Table:
    rows: list[dict[str, str | None]] = []
    lines = []
    names: dict[str, type[pl.String]] = {}
    nested = defaultdict(list)
    for line, record in objects:
        for name, value in record.items():
            names[name] = pl.String
            if value is None or isinstance(value, str):
                continue
            if isinstance(value, list | dict | bool):
                nested[name].append(len(rows))
                record[name] = json.dumps(value, ensure_ascii=False, default=str)
            else:
                record[name] = str(value)
        rows.append(record)
        lines.append(line)
    cells = pl.DataFrame({name: [row.get(name) for row in rows] for name in names}, schema=names)
    return Table(file, cells, pl.Series(lines, dtype=pl.Int64), dict(nested))


class _Spelt(float):
    """A number that remembers how it was written: `22.90` claims more than `22.9`."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling

    def __str__(self) -> str:
        return self.spelling


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        names = [name for name, _ in pairs]
        raise ValueError(f"the key {max(names, key=names.count)!r} occurs more than once")
    return record


_DECODER = json.JSONDecoder(parse_float=_Spelt, object_pairs_hook=_unique_keys)


def _object(source: str) -> dict[str, Any]:
    try:
        record = _DECODER.decode(source)
        if "\\ud" in source or "\\uD" in source:
            json.dumps(record, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise ValueError(f"bad JSON at column {error.colno}: {error.msg}") from None
    except UnicodeEncodeError:
        raise ValueError("a \\u escape is half of a character") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(record, dict):
        raise ValueError("the record is not a JSON object")
    return record
