"""Build, check and score frozen releases of medical LLM benchmarks.

The names in `__all__` are the public interface. Modules below this one may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from curate.errors import CheckFailedError, CurateError, InputError
from curate.findings import Finding
from curate.version import __version__

if TYPE_CHECKING:
    from curate.fetching import fetch
    from curate.jobs.demo import demo
    from curate.jobs.diffing import diff
    from curate.jobs.proposing import propose_synonyms
    from curate.jobs.proving import assert_laws, check_laws
    from curate.jobs.reviewing import export_review, import_review
    from curate.jobs.scoring import score
    from curate.jobs.selecting import hard
    from curate.jobs.submitting import check_submission
    from curate.jobs.synonyms import build_synonyms, match_synonyms
    from curate.jobs.validating import normalize, validate
    from curate.metrics.custom import metric
    from curate.release.building import build
    from curate.release.exporting import export
    from curate.release.verifying import verify
    from curate.runner.running import run

__all__ = [
    "CheckFailedError",
    "CurateError",
    "Finding",
    "InputError",
    "__version__",
    "assert_laws",
    "build",
    "build_synonyms",
    "check_laws",
    "check_submission",
    "demo",
    "diff",
    "export",
    "export_review",
    "fetch",
    "hard",
    "import_review",
    "match_synonyms",
    "metric",
    "normalize",
    "propose_synonyms",
    "run",
    "score",
    "validate",
    "verify",
]

# Imported on first use, so that `curate --help` does not wait for polars.
_HOMES = {
    "assert_laws": "jobs.proving",
    "build": "release.building",
    "build_synonyms": "jobs.synonyms",
    "check_laws": "jobs.proving",
    "check_submission": "jobs.submitting",
    "demo": "jobs.demo",
    "diff": "jobs.diffing",
    "export": "release.exporting",
    "export_review": "jobs.reviewing",
    "fetch": "fetching",
    "hard": "jobs.selecting",
    "import_review": "jobs.reviewing",
    "match_synonyms": "jobs.synonyms",
    "metric": "metrics.custom",
    "normalize": "jobs.validating",
    "propose_synonyms": "jobs.proposing",
    "run": "runner.running",
    "score": "jobs.scoring",
    "validate": "jobs.validating",
    "verify": "release.verifying",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'curate' has no attribute {name!r}")
        return getattr(import_module(f"curate.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
