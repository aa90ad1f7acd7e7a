"""A selection of items."""

from dataclasses import asdict

from curate.cli.output import Output
from curate.report.terminal import View, plain
from curate.report.wording import counted, selection_remarks, some
from curate.subsets import Selection


def selection(result: Selection) -> Output:
    def text() -> View:
        yield from map(plain, result.ids)

    return Output(text, lambda: asdict(result), notices=_selection_summary(result))


def _selection_summary(result: Selection) -> View:
    yield plain(f"Selected {counted(len(result.ids), 'item')} by the method {result.method}")
    if result.suspects:
        yield plain(f"  {counted(len(result.suspects), 'suspect label')}: {some(result.suspects)}")
    yield from (plain(f"  {remark}") for remark in selection_remarks(result))
