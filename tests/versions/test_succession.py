import json
from itertools import count

import pytest

import curate
from tests.builders import choice, recipe

TEN = [choice(n) for n in range(10)]
DROP_TWO = '[[exclusions]]\nname = "flawed"\nreason = "Two options are right."\nids = ["q8", "q9"]'


@pytest.fixture
def build(write, tmp_path):
    folders = (tmp_path / f"release{number}" for number in count())

    def build_version(version, items, previous=None, top="", more=""):
        write("items.jsonl", items)
        plan = write("recipe.toml", top + recipe(more=more).replace("1.0.0", version))
        return curate.build(plan, next(folders), previous=previous).path

    return build_version


def changelog(release):
    return (release / "CHANGELOG.md").read_text(encoding="utf-8")


def test_dropping_two_missed_items_moves_60_to_75(build, write, cli):
    first = build("1.0.0", TEN)
    second = build("2.0.0", TEN, first, more=DROP_TWO)
    replies = write("m.jsonl", [{"id": f"q{n}", "reply": "A" if n < 6 else "B"} for n in range(10)])
    result = curate.diff(first, second, predictions=replies)
    assert [(x.id, x.reason) for x in result.removed] == [
        (f"q{n}", "Two options are right. (flawed)") for n in (8, 9)
    ]
    assert (result.scores[0].before.value, result.scores[0].after.value) == (0.6, 0.75)
    assert "- q8: Two options are right." in changelog(second)
    assert "Version bump: major" in cli("diff", first, second, "--predictions", replies).stdout


def test_too_small_a_bump_needs_a_recorded_reason(build):
    first = build("1.2.3", TEN)
    with pytest.raises(curate.CheckFailedError, match=r"must be 2\.0\.0 or later"):
        build("1.3.0", TEN[1:], first)
    with pytest.raises(curate.CheckFailedError, match=r"must be 1\.2\.4 or later"):
        build("1.2.3", TEN, first, top='bump_override = "No."\n')
    second = build("1.2.4", TEN[1:], first, top='bump_override = "Never published."\n')
    assert json.loads((second / "manifest.json").read_bytes())["previous"]["bump_override"]
    assert "because: Never published." in changelog(second)


def test_ids_survive_and_are_never_reused(build):
    first = build("1.0.0", TEN[:3])
    second = build("2.0.0", [choice(0, id="moved"), choice(1, answer="B")], first)
    assert curate.normalize(second).items["id"].to_list() == ["q0", "q1"]
    with pytest.raises(curate.CheckFailedError, match="ids that other items had: q2"):
        build("3.0.0", [*TEN[:2], choice(7, id="q2")], second)
    third = build("3.0.0", TEN[:3], second)
    assert [line for line in changelog(third).splitlines() if line.startswith("## ")] == [
        "## 3.0.0",
        "## 2.0.0",
    ]
    assert curate.verify(third).ok


def test_another_alias_is_a_major_change(build, write):
    items = [{"id": "s", "task": "syndrome", "question": "病案", "answer": "甲乙证"}]
    write("aliases.csv", "canonical,alias\n甲乙证,丙丁证\n")
    first = build("1.0.0", items)
    second = build(
        "2.0.0", items, first, more='[[synonyms.aliases]]\nkind="syndrome"\npath="aliases.csv"'
    )
    result = curate.diff(first, second)
    assert result.bump == "major"
    assert "syndrome 丙丁 = 甲乙" in result.dictionary.added
