import pytest

import curate
from tests.builders import choice

GROUPS = ["O", "A", "B", "AB"]
SCORE = {"id": "s", "task": "calculation", "question": "Apgar score?", "answer": "7"}


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        (choice(), []),
        (choice(note="Checked: the liver is right."), ["stray-field"]),
        (
            choice(task="cloze", question="The ____ stores the blood.", answer="liver"),
            ["stray-field"],
        ),
        (choice(options=GROUPS, answer="A"), ["ambiguous-answer"]),
        (choice(options=GROUPS, answer="AB"), []),
        (choice(options=["A", "B", "O"], answer="A"), []),
        (SCORE, ["guessed-type"]),
        (SCORE | {"output_type": "integer"}, []),
    ],
)
def test_fields_that_may_be_misread(write, item, expected):
    assert [
        each.code for each in curate.validate(write("items.jsonl", [item])).findings
    ] == expected


def test_a_case_column_of_prose_is_the_case_itself(write):
    text = "id,case,question,A,B,answer\n1,A man of 60 has chest pain.,Diagnosis?,MI,PE,A\n"
    (item,) = curate.normalize(write("items.csv", text)).records()
    assert (item["question"], item.get("case")) == ("A man of 60 has chest pain.\nDiagnosis?", None)


@pytest.mark.parametrize("name", ["BMI", "body mass index"])
def test_plainly_written_entities_are_audited(write, name):
    item = SCORE | {
        "calculator": name,
        "entities": {"weight": "70 kg", "height": "175cm"},
        "answer": "30",
    }
    assert curate.validate(write("items.jsonl", [item])).findings[0].code == "label-mismatch"


def test_linglan_is_found_inside_another_folder(sample):
    (sample / "wrapper").mkdir()
    (sample / "linglan").rename(sample / "wrapper" / "copy")
    assert curate.normalize(sample / "wrapper").items.height == 67


def test_an_alias_table_loses_nothing_in_silence(write, tmp_path):
    def build(name, content):
        return curate.build_synonyms(
            out=tmp_path / "d.json", aliases=[("herb", write(name, content))]
        )

    assert "某某草" in build("a.csv", "canonical,synonym\n甘草,某某草\n").path.read_text(
        encoding="utf-8"
    )
    with pytest.raises(curate.InputError, match="must be text"):
        build("a.jsonl", [{"canonical": "甘草", "alias": ["某某草"]}])
