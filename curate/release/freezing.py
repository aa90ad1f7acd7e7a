"""Write a release whole or not at all: into a hidden folder, which is then renamed."""

import os
import shutil
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from curate import progress
from curate.errors import InputError
from curate.release.contents import Contents, Files
from curate.schemas.manifest import MANIFEST, Manifest, sealed


def refuse_existing(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder}: already exists, and is never overwritten; name a new folder")


def freeze(contents: Contents, folder: Path) -> Manifest:
    target = folder.resolve()
    staging = target.parent / f".{target.name}.{uuid4().hex[:8]}.partial"
    try:
        staging.mkdir(parents=True)
        hashes = _write(staging, contents.data_files())
        hashes |= _write(staging, contents.pages(contents.manifest(hashes)))
        manifest = contents.manifest(hashes)
        _write(staging, iter([(MANIFEST, [sealed(manifest.model_dump(mode="json"))])]))
        # Windows will not rename onto a folder, even an empty one. Neither call replaces a release.
        with suppress(FileNotFoundError):
            target.rmdir()
        staging.rename(target)
    except OSError as error:
        refuse_existing(folder)
        raise InputError(f"{folder}: cannot write the release: {error.strerror}") from None
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    return manifest


def _write(folder: Path, files: Files) -> dict[str, str]:
    hashes = {}
    for name, chunks in files:
        progress.step(f"Writing {name}")
        digest = sha256()
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            for chunk in chunks:
                file.write(chunk)
                digest.update(chunk)
            file.flush()
            os.fsync(file.fileno())
        hashes[name] = digest.hexdigest()
    return hashes
