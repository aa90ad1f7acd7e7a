import json
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curate.errors import InputError
from curate.synonyms import Alias, Dictionary, build_dictionary, normalize_term, starter_aliases


def herbs(*pairs):
    return build_dictionary(Alias("herb", name, alias, "test") for name, alias in pairs)


def classes(dictionary, *terms):
    return len({dictionary.key("herb", term) for term in terms})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("腎陽虛證", "肾阳虚"),
        (" 肝郁\u3000气滞证\u200b", "肝郁气滞"),
        ("ＡＢ型证证", "ab型"),
        ("证", "证"),
        ("证候不明", "证候不明"),
        ("\ud800腎", "\ud800肾"),
        (" ", ""),
    ],
)
def test_normalize(text, expected):
    assert normalize_term("syndrome", text) == expected


@given(st.text() | st.text("證证乾隆薑瞭於 ＡİΣ\u0301\u00a8"))
def test_normalizing_twice_changes_nothing(text):
    once = normalize_term(None, text)
    assert normalize_term(None, once) == once


def test_a_gold_label_can_still_be_an_alias():
    dictionary, findings = herbs(("山茱萸", "山萸肉"), ("山萸肉", None), ("山茱萸", None))
    assert (classes(dictionary, "山茱萸", "山萸肉"), findings) == (1, [])
    assert dictionary.key("syndrome", "山萸肉") == "山萸肉"


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        ([("甲", "乙"), ("丙", "乙")], 3),
        ([("甲", "乙"), ("乙", "丙")], 2),
    ],
    ids=["ambiguous alias", "chain"],
)
def test_a_conflict_joins_no_canonicals(pairs, expected):
    dictionary, [finding] = herbs(*pairs)
    assert classes(dictionary, "甲", "丙") == classes(dictionary, "甲", "乙") == 2
    assert classes(dictionary, "甲", "乙", "丙") == expected
    assert (finding.code, finding.severity) == ("synonym-conflict", "warning")
    assert "乙 is given as" in finding.message


def test_order_of_the_input_is_irrelevant():
    pairs = [("甲", "乙"), ("乙", "甲"), ("丙", "丁"), ("戊", "丁"), ("丁", None)]
    assert all(herbs(*order) == herbs(*pairs) for order in permutations(pairs))


def test_a_blank_canonical_is_refused():
    with pytest.raises(InputError, match="test: a canonical term is blank"):
        herbs((" ", "甲"))


def test_starter_lexicon():
    dictionary, findings = build_dictionary(starter_aliases())
    assert findings == []
    assert classes(dictionary, "淫羊藿", "仙靈脾") == 1
    assert classes(dictionary, "麻黄", "麻黄根", "生地", "熟地", "甘草", "炙甘草") == 6
    restored = Dictionary.from_json(json.loads(json.dumps(dictionary.to_json())))
    assert restored == dictionary
    assert restored.digest == dictionary.digest != Dictionary().digest


ENTRY = {"kind": "herb", "term": "甲", "canonical": "甲", "sources": []}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 2}, "upgrade curate"),
        ({"format_version": True}, "not a synonym dictionary"),
        ({"policy": {"processed_herbs": "same"}}, "policy"),
        ({"entries": None}, "must be a list"),
        ({"entries": [3]}, "entry 1 needs"),
        ({"entries": [ENTRY | {"kind": "herbs"}]}, "did you mean 'herb'"),
        ({"entries": [ENTRY, ENTRY]}, "entry 2 repeats"),
        ({"entries": [ENTRY | {"term": "黃連"}]}, "normalised"),
        ({"entries": [ENTRY | {"canonical": "乙"}]}, "its own canonical"),
    ],
)
def test_a_bad_stored_dictionary_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        Dictionary.from_json(Dictionary().to_json() | change)
