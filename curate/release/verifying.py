"""Is a release as it was frozen?"""

from dataclasses import dataclass
from pathlib import Path

from curate import progress
from curate.loaders.frozen import Problem, changed_files, read_manifest
from curate.loaders.sources import AnyPath
from curate.schemas.manifest import MANIFEST


@dataclass(frozen=True)
class Verification:
    release_id: str | None
    """None when the manifest itself is damaged."""
    problems: tuple[Problem, ...]

    @property
    def ok(self) -> bool:
        return not self.problems


def verify(release: AnyPath) -> Verification:
    """Name every file of `release` that was changed, removed or added since it was frozen."""
    folder = Path(release)
    manifest = read_manifest(folder)
    if isinstance(manifest, Problem):
        return Verification(None, (manifest,))
    names = (path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())
    # A release may be a git repository.
    present = {name.as_posix() for name in names if name.parts[0] != ".git"}
    extra = sorted(present - {MANIFEST, *manifest.files})
    problems = (
        *changed_files(folder, manifest, progress.track(manifest.files, "Hashing files")),
        *(Problem(name, "not part of the release") for name in extra),
    )
    return Verification(manifest.release_id, problems)
