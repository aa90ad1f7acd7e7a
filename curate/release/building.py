"""From a recipe to a release."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from curate import progress
from curate.checks import Audit, run_checks
from curate.codes import finding
from curate.curation.exclusions import exclude
from curate.curation.ledger import Entry
from curate.curation.policy import settle_errors
from curate.curation.relabelling import relabel
from curate.errors import CheckFailedError, InputError
from curate.findings import Finding, errors_in, in_order
from curate.laws import check_laws, gold_failures
from curate.loaders.benchmark import Benchmark
from curate.loaders.decisions import load_decisions
from curate.loaders.frozen import with_subset
from curate.loaders.sources import AnyPath, Paths, as_paths, merge
from curate.loaders.tables import load_aliases, load_results
from curate.loaders.vocabulary import coverage, dictionary_for, gold_labels
from curate.release.contents import Contents
from curate.release.freezing import freeze, refuse_existing
from curate.release.recipe import Recipe, Subset, Synonyms, read_recipe
from curate.release.succession import Predecessor
from curate.report.wording import selection_remarks
from curate.schemas.manifest import Manifest
from curate.schemas.tasks import KINDS
from curate.subsets import Selection, select
from curate.synonyms import Dictionary


@dataclass(frozen=True)
class Release:
    path: Path
    manifest: Manifest
    findings: tuple[Finding, ...]
    ledger: tuple[Entry, ...]

    @property
    def release_id(self) -> str:
        return self.manifest.release_id


def build(
    recipe: AnyPath, out: AnyPath, *, sources: Paths = (), previous: AnyPath | None = None
) -> Release:
    """Freeze the release that `recipe` describes in the new folder `out`, whole or not at all.

    `recipe` is a TOML file or the name of a shipped one; `sources` replace its sources' paths.
    `previous` is the release that this one follows.
    Raises `CheckFailedError` on errors that the recipe does not settle, a scorer that breaks a
    law, or a gold answer that does not earn full marks.
    """
    plan, folder = read_recipe(Path(recipe), as_paths(sources)), Path(out)
    refuse_existing(folder)
    predecessor = None if previous is None else Predecessor.open(Path(previous))
    loaded = _load(plan)

    benchmark, ledger = _curate(loaded, plan)
    if predecessor:
        benchmark, ledger = predecessor.keep_ids(benchmark, ledger)

    items = benchmark.items
    dictionary, remarks = _dictionary(plan.synonyms, items)
    results = {
        subset.name: load_results(subset.results) for subset in plan.subsets if subset.results
    }
    for subset in plan.subsets:
        selection = _select(subset, items, results.get(subset.name))
        items = with_subset(items, subset.name, selection.ids)
        remarks += _remarks(subset, selection)
    findings = [*map(benchmark.cited, benchmark.findings), *map(plan.checks.judged, remarks)]
    findings += list(plan.checks.unused(findings))
    finished = Benchmark(items=items.sort("task", "id"), dictionary=dictionary)
    ledger.sort(key=lambda entry: entry.id)

    contents = Contents(
        recipe=plan,
        sources=loaded.sources,
        items_in=loaded.records.height,
        items=finished.items,
        dictionary=dictionary,
        ledger=tuple(ledger),
        findings=in_order(
            replace(each, file=None, line=None, sheet=None, cell=None) for each in findings
        ),
        results=next(iter(results.values()), None),
        succession=predecessor.succeeded_by(finished, ledger, plan) if predecessor else None,
        laws=_prove_scorers(items, dictionary),
    )
    return Release(folder, freeze(contents, folder), in_order(findings), contents.ledger)


def _curate(loaded: Benchmark, plan: Recipe) -> tuple[Benchmark, list[Entry]]:
    benchmark, excluded = exclude(loaded, plan.exclusions)
    benchmark, decisions = relabel(benchmark, plan.curation, {entry.id for entry in excluded})
    benchmark = plan.checks.applied_to(benchmark.noting(*run_checks(Audit(benchmark.items))))
    items, dropped = settle_errors(benchmark, plan.curation.on_error)
    if items.is_empty():
        raise CheckFailedError("nothing was built: no item is left", errors_in(benchmark.findings))
    return replace(benchmark, items=items), [*excluded, *decisions, *dropped]


def _load(recipe: Recipe) -> Benchmark:
    benchmark = merge([source.load() for source in recipe.sources])
    if benchmark.damage:
        # No policy covers this: the ledger cannot name items that were never read.
        raise InputError("nothing was built: a source is damaged", errors_in(benchmark.findings))
    return benchmark


def _dictionary(plan: Synonyms, items: pl.DataFrame) -> tuple[Dictionary, list[Finding]]:
    aliases = [row for table in plan.aliases for row in load_aliases(table.kind, table.path)]
    labels, decisions = gold_labels(items), load_decisions(plan.decisions)
    dictionary, conflicts = dictionary_for(labels, aliases, decisions, plan.processed_herbs)
    covered = [finding("synonym-coverage", str(each)) for each in coverage(dictionary, labels)]
    return dictionary, [*conflicts, *covered]


def _select(subset: Subset, items: pl.DataFrame, results: pl.DataFrame | None) -> Selection:
    progress.step(f"Selecting the subset {subset.name}")
    if subset.name == "full" or items["subsets"].list.contains(subset.name).any():
        raise InputError(f"there is already a subset named {subset.name!r}; choose another name")
    return select(results, items, **subset.model_dump(exclude={"name", "results"}))


def _remarks(subset: Subset, selection: Selection) -> Iterator[Finding]:
    for item_id in selection.suspects:
        message = f"the results behind the subset {subset.name!r} suggest a wrong label"
        yield finding("suspect-label", message, item_id=item_id)
    for remark in selection_remarks(selection):
        yield finding("subset", f"subset {subset.name!r}: {remark}")


def _prove_scorers(items: pl.DataFrame, dictionary: Dictionary) -> tuple[str, ...]:
    """The names of the laws, all of which hold."""
    present = set(items["kind"].unique())
    results = check_laws([kind for kind in KINDS if kind in present])
    if broken := [f"{law.name}: {law.counterexample}" for law in results if not law.holds]:
        raise CheckFailedError("\n".join(["nothing was built: a scorer breaks a law", *broken]))
    if failures := gold_failures(items, dictionary):
        raise CheckFailedError("nothing was built: gold answers do not earn full marks", failures)
    return tuple(law.name for law in results)
