"""A release folder."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import file_digest, sha256
from pathlib import Path

import polars as pl
from pydantic import ValidationError

from curate.errors import InputError
from curate.loaders.benchmark import Benchmark
from curate.reading import read_bytes
from curate.schemas import manifest as layout
from curate.schemas.items import ITEMS
from curate.schemas.manifest import Manifest, SourceFile
from curate.schemas.records import from_records
from curate.synonyms import read_dictionary


@dataclass(frozen=True)
class Problem:
    """One way in which a release is not as it was frozen."""

    file: str
    message: str

    def __str__(self) -> str:
        return f"{self.file}: {self.message}"


def is_release(folder: Path) -> bool:
    return (folder / layout.MANIFEST).is_file()


def load_release(folder: Path) -> Benchmark:
    """Refuses a release whose content has changed: its id would vouch for something else."""
    manifest = read_manifest(folder)
    if isinstance(manifest, Problem):
        raise InputError(f"{folder}: the release is damaged. {manifest}")
    if problems := changed_files(folder, manifest, layout.CANONICAL):
        raise InputError(f"{folder}: the release is damaged. {'; '.join(map(str, problems))}")

    items = read_items(folder)
    subsets: dict[str, list[str]] = json.loads(read_bytes(folder / layout.SUBSETS))
    items = items.with_columns(
        subsets=pl.lit([], ITEMS["subsets"]),
        file=pl.lit(str(folder / layout.ITEMS_JSONL)),
        line=pl.int_range(1, pl.len() + 1),
    )
    for name, ids in subsets.items():
        items = with_subset(items, name, ids)
    name = f"{manifest.name} {manifest.version}"
    return Benchmark(
        items=items,
        sources=(SourceFile(name=name, sha256=manifest.release_id, rows=items.height),),
        manifest=manifest,
        dictionary=read_dictionary(folder / layout.DICTIONARY),
    )


def with_subset(items: pl.DataFrame, name: str, ids: Iterable[str]) -> pl.DataFrame:
    joined = pl.col("subsets").list.concat(pl.lit([name]))
    member = pl.col("id").is_in(list(ids))
    return items.with_columns(subsets=pl.when(member).then(joined).otherwise("subsets"))


def read_items(folder: Path) -> pl.DataFrame:
    with (folder / layout.ITEMS_JSONL).open("rb") as lines:
        return from_records(map(json.loads, lines))


def read_manifest(folder: Path) -> Manifest | Problem:
    if not is_release(folder):
        cause = f"there is no {layout.MANIFEST}" if folder.exists() else "no such folder"
        raise InputError(f"{folder}: not a release: {cause}")
    data = read_bytes(folder / layout.MANIFEST)
    try:
        fields = json.loads(data)
        version = fields["format_version"]
        resealed = layout.sealed(fields)
    except (ValueError, TypeError, KeyError, RecursionError):
        return Problem(layout.MANIFEST, "changed: it can no longer be read")
    if isinstance(version, int) and version > layout.FORMAT_VERSION:
        raise InputError(
            f"{folder / layout.MANIFEST}: format_version is {version}, and this curate reads up "
            f"to {layout.FORMAT_VERSION}; upgrade curate"
        )
    if data != resealed:
        return Problem(layout.MANIFEST, _change(data, sha256(resealed).hexdigest()))
    try:
        manifest = Manifest.model_validate({k: v for k, v in fields.items() if k != "checksum"})
        if layout.release_id(manifest.files) == manifest.release_id:
            return manifest
    except (ValidationError, KeyError):
        return Problem(layout.MANIFEST, "changed: it is not a release's manifest")
    return Problem(layout.MANIFEST, "changed: its release_id is not that of the files it lists")


def changed_files(folder: Path, manifest: Manifest, names: Iterable[str]) -> list[Problem]:
    changes = {name: _file_change(folder, name, manifest.files[name]) for name in names}
    return [Problem(name, change) for name, change in changes.items() if change]


def _file_change(folder: Path, name: str, expected: str) -> str | None:
    path = folder / name
    try:
        if not path.resolve().is_relative_to(folder.resolve()):
            return "leads out of the release, and was not read"
        if not path.is_file():
            return "missing"
        with path.open("rb") as file:
            intact = file_digest(file, "sha256").hexdigest() == expected
    except (OSError, RuntimeError, ValueError) as error:
        return f"cannot be read: {error}"
    return None if intact else _change(path.read_bytes(), expected)


def _change(data: bytes, expected: str) -> str:
    if sha256(data.replace(b"\r\n", b"\n")).hexdigest() == expected:
        return "its line ends were converted to CRLF, as git's core.autocrlf does"
    return "changed since the release was frozen"
