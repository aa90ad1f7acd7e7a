"""The three pages."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files

import polars as pl

from curate.curation.ledger import Entry
from curate.findings import Finding
from curate.leaderboards import Standing
from curate.metrics import Figure
from curate.report.html import plots
from curate.report.html.embedding import embedded
from curate.report.pages import render
from curate.report.tables import Grid
from curate.schemas.items import ITEMS
from curate.schemas.manifest import Manifest


@dataclass(frozen=True, kw_only=True)
class Scoreboard:
    measure: str
    """What the leaderboard ranks by."""
    standings: Sequence[Standing]
    tables: Sequence[Grid]
    first_errors: Mapping[str, Mapping[str, Figure]]
    """For each model graded by step, the share of its failing replies that fail first at each."""
    step_tables: Mapping[str, Sequence[Grid]]
    remarks: Sequence[str]
    signatures: Mapping[str, Sequence[str]]
    """The models that share each signature."""


def release_page(
    manifest: Manifest,
    items: pl.DataFrame,
    findings: Sequence[Finding],
    ledger: Sequence[Entry],
    results: pl.DataFrame | None,
) -> str:
    """The same text for the same release. `results` are those behind its hard subsets."""
    hard = [
        name
        for name, made in manifest.subsets.items()
        if name == "hard" or made["method"] not in ("source", "representative")
    ]
    return _page(
        "release",
        data=embedded(items, findings, ledger, places=False),
        manifest=manifest,
        findings=findings,
        ledger=ledger,
        sizes=plots.task_sizes(items),
        balance=plots.answer_balance(items),
        difficulty={
            name: plots.difficulty(items, results, name) for name in hard if results is not None
        },
    )


def checked_page(items: pl.DataFrame, rejected: int, findings: Sequence[Finding]) -> str:
    return _page(
        "validation",
        data=embedded(items, findings),
        total=items.height + rejected,
        rejected=rejected,
        findings=findings,
        sizes=plots.task_sizes(items),
        balance=plots.answer_balance(items),
    )


def scored_page(board: Scoreboard, findings: Sequence[Finding]) -> str:
    data = embedded(pl.DataFrame(schema=ITEMS), findings)
    return _page("scores", data=data, board=board, findings=findings)


def _page(name: str, **values: object) -> str:
    style, script = (
        files(__package__).joinpath(asset).read_text(encoding="utf-8")
        for asset in ("page.css", "page.js")
    )
    policy = (
        f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    return render(f"{name}.html", style=style, script=script, policy=policy, **values)


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
