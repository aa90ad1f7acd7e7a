"""Open a file, and hand it to the reader for its format."""

import io
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PurePath

import polars as pl

from curate.errors import InputError
from curate.reading.delimited import read_delimited
from curate.reading.json_records import from_objects, read_json
from curate.reading.table import Table


def read_tables(
    path: Path, data: bytes | None = None, *, is_header: Callable[[str], bool] | None = None
) -> list[Table]:
    return [read_table(path, data, is_header=is_header)]


def read_table(
    path: Path, data: bytes | None = None, *, is_header: Callable[[str], bool] | None = None
) -> Table:
    """The records of a CSV, JSON Lines or Parquet file, or of the one such file in a zip."""
    table = _read(str(path), read_bytes(path) if data is None else data)
    if table.cells.is_empty() and not table.damage:
        raise InputError(f"{path}: the file holds no records")
    return table


def read_text(path: Path) -> str:
    return _decode(str(path), read_bytes(path))


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise InputError(f"{path}: no such file or folder") from None
    except OSError as error:
        cause = "this is a folder, not a file" if path.is_dir() else error.strerror
        raise InputError(f"{path}: {cause}") from None


def _read(file: str, data: bytes) -> Table:
    if data.startswith(b"PK\x03\x04"):
        return _read_zip(file, data)
    if data.startswith(b"PAR1"):
        return _read_parquet(file, data)
    text = _decode(file, data)
    if not text.strip():
        raise InputError(f"{file}: the file is empty")
    if PurePath(file).suffix.lower() in (".json", ".jsonl") or text.lstrip().startswith("{"):
        return read_json(file, text)
    return read_delimited(file, text)


def _decode(file: str, data: bytes) -> str:
    if b"\0" in data:
        raise InputError(f"{file}: this is a binary file, not text")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cut = error.reason == "unexpected end of data"
        cause = "the file is cut off inside a character" if cut else "this is not UTF-8 text"
        raise InputError(f"{file}:{line}: {cause}") from None


def _read_zip(file: str, data: bytes) -> Table:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # macOS adds folders and hidden files of its own to an archive.
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and not PurePath(member.filename).name.startswith(".")
            ]
            if len(members) != 1:
                raise InputError(f"{file}: a zip must hold one file, not {len(members)}; unpack it")
            content = archive.read(members[0])
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
        raise InputError(f"{file}: the zip is damaged or cut off ({error})") from None
    return _read(f"{file}/{members[0].filename}", content)


def _read_parquet(file: str, data: bytes) -> Table:
    try:
        frame = pl.read_parquet(data)
    except pl.exceptions.PolarsError as error:
        raise InputError(f"{file}: the Parquet file is damaged or cut off ({error})") from None
    if any(dtype.is_nested() for dtype in frame.dtypes):
        return from_objects(file, enumerate(frame.iter_rows(named=True), 1))
    return Table(file, frame.cast(pl.String), pl.int_range(1, frame.height + 1, eager=True))
