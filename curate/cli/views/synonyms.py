"""A dictionary that was built, and pairs of terms."""

from dataclasses import asdict

from curate.cli.output import Output
from curate.jobs.synonyms import BuiltDictionary
from curate.messages import say
from curate.report import terminal
from curate.report.terminal import View, plain
from curate.report.wording import counted, tally
from curate.synonyms import Match


def built(result: BuiltDictionary) -> Output:
    def text() -> View:
        yield from terminal.findings(result.findings)
        summary = f"{counted(result.entries, 'term')}, {tally(result.findings)}"
        yield plain(say(f"Wrote {result.path} ({result.digest}): {summary}", "written"), "bold")
        yield from (plain("  " + say(str(each), "synonym-coverage")) for each in result.coverage)

    return Output(text, lambda: asdict(result) | {"path": str(result.path)})


def matches(results: list[Match]) -> Output:
    def text() -> View:
        for each in results:
            sign, style = ("=", "green") if each.match else ("≠", "red")
            yield plain(f"{each.a} {sign} {each.b}", style) + plain(f"  {each.reason}")
        yield plain(f"{sum(each.match for each in results):,} of {len(results):,} match", "bold")

    return Output(text, lambda: {"pairs": list(map(asdict, results))})
