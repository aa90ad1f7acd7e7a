"""The one value that a reply gives for a calculation."""

import re
from contextlib import suppress
from decimal import Decimal

from curate.arithmetic import NotArithmeticError, evaluate
from curate.replies.answers import Abstention, Form, Value
from curate.replies.cues import first_line, statements
from curate.replies.lenient_json import Json, strings_in
from curate.replies.text import narrow, unboxed
from curate.replies.values import AGE, DATE, NUMBER, Spelling
from curate.schemas.tasks import AnswerType

_ANY = (DATE, AGE, NUMBER)
_SPELLINGS: dict[AnswerType | None, tuple[Spelling, ...]] = {
    None: _ANY,
    "not_answerable": _ANY,
    "decimal": (NUMBER,),
    "integer": (NUMBER,),
    "points": (NUMBER,),
    "date": (DATE,),
    "weeks_days": (AGE,),
}


def _pattern(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.IGNORECASE)


_NOT_APPLICABLE = r"\b(?:n/a|na|unknown|undetermined|indeterminate|not (?:applicable|available))\b"
_CANNOT = (
    r"\b(?:can ?not|can't|could not|unable to|not possible to|impossible to)"
    r" (?:be )?(?:\w{1,12}ly )?(?:calculat|determin|comput|answer|assess|estimat|provid)"
    r"|\bnot (?:calculable|computable|answerable|determinable)"
    r"|\b(?:insufficient|not enough) (?:information|data)|无法(?:计算|确定)|信息不足"
)
_ABSTAINS = _pattern(_NOT_APPLICABLE, _CANNOT)
_DECLINES = _pattern(_CANNOT)
_ERROR = _pattern(
    r"\A\W{0,4}(?:\w{1,20} )?\w{0,30}(?:error|exception)(?: ?:| in\b| at\b| on\b| \d|\Z)",
    r"Traceback \(most|invalid (?:syntax|literal)|\(<string>|is not defined|object has no attr",
)
_NOISE = _pattern(
    r"(?:/|\bper) ?\(?1\.73(?: ?m(?:\^?\{?2\}?|²)?)?\)?",  # mL/min/1.73 m²
    r"(?<=[a-z]) ?(?:\^|\*\*) ?\{?-?\d\}?",  # kg/m^2
    r"\bout of (?:a )?(?:possible |total |maximum )?(?:of )?\d{1,6}+",  # 3 out of 9
    r"(?:(?<=[a-z])/|\bper )\d{1,6}+(?:,000)? ?[a-z]",  # mg/24 h
)
_ASIDE = _pattern(
    r"(?<=[^\s(=:*×÷/+-]) ?(?<!str)(?<!is )\([^()\n]{0,200}+\)",  # 4 (CHA2DS2-VASc)
    r"\b(?:because|since|which|indicating|suggesting|corresponding|assuming)\b(?:[^,.;=\n]|\.\d)*+",
    r"\b(?:rounded )?to \w{1,5} (?:decimal|significant) \w{1,8}",
)
_LOOSE_CUE = _pattern(  # The BMI is about; = ; a score of
    r"(?:\b(?:is|was|be|equals|gives|yields|(?:score|total|result|value) of)\b:?|[=≈:为是])"
    r"""(?:[\s~("']|about|approximately|around|roughly|equal to|约){0,8}+"""
)
_OPENING = _pattern(r"""(?:[\s~≈=("'*_\[{]|str\(|about|approximately|around|roughly|约){0,8}+""")
_UNIT = r"(?: ?(?!and\b|or\b|to\b)[a-z%μ/]{1,12}+)?"
_MORE = _pattern(  # What makes a value part of a list, a range or a sum.
    rf"""{_UNIT}['"]? ?(?:[-~—至到或]|to\b|,? ?or\b) ?['"]?[-(]?\.?\d""",
    rf"""{_UNIT}['"]? ?(?:[,、;]|,? ?and\b) ?['"]?-?[\d.]{{1,20}}+{_UNIT}['"]? ?"""
    r"""(?:[,、;\])\n]|and\b|or\b|\Z)""",
    rf"{_UNIT}\)? ?(?:[+*×÷^/]|x ) ?[-(*]{{0,3}} ?(?:\.?\d|math|sqrt)",
    r" ?[*×÷^+] ?[a-z(]| - age\b",
)
_CLASS = _pattern(  # class B (8 points), where the aside is the answer
    r"\b(?:class|stage|grade) \w{1,3} \((?=score|\d{1,3} points?\))"
    r"(?:score:? )?(\d{1,3})(?: points?)?\)"
)
_OUT_OF = re.compile(r"(?<=\d) ?/ ?\d{1,2}(?![\d./])")  # 3/9, for a score
_BOUND = _pattern(r"(?:[<>≤≥]=?|\b(?:than|not|between|at least|at most|see \w{1,12})) ?\Z")
_FORMULA = _pattern(r"\bstr\([^\d.-]|\b(?:math|np)\.|\\frac|sqrt")
_GOLD_FRAME = " ()[]'\""


def read_reply(text: str, form: Form) -> Value | None:
    text = narrow(text)
    if (bare := read_gold(text, form)) is not None:
        return bare
    for statement in statements(text):
        words = _as_text(statement, form)
        line = first_line(words)
        if not line:
            continue
        value = _value(line, form)
        heads_a_paragraph = value is None and not any(map(str.isdigit, line))
        return _value(words, form) if heads_a_paragraph else value
    return None if _is_only_reasoning(text) else _value(unboxed(text), form)


def read_gold(text: str, form: Form) -> Value | None:
    text = narrow(text).strip()
    spellings = _SPELLINGS[form.answer_type]
    if spellings is _ANY and _ABSTAINS.fullmatch(text):
        return Abstention.NOT_ANSWERABLE
    for spelling in spellings:
        whole = spelling.pattern.fullmatch
        if found := whole(text) or (spelling is AGE and whole(text.strip(_GOLD_FRAME))):
            return spelling.convert(found)
    return None


def _is_only_reasoning(text: str) -> bool:
    """A JSON reply that was cut off before its answer holds only working."""
    return '"step_by_step_thinking"' in text or '"answer"' in text or "<answer>" in text


def _as_text(value: Json, form: Form) -> str:
    if isinstance(value, dict):
        if "weeks" in value:
            return ", ".join(f"{value.get(unit, 0)} {unit}" for unit in ("weeks", "days"))
        value = value.get("value", value)
    text = ", ".join(strings_in(value))
    return f"({text})" if isinstance(value, list) and form.answer_type == "weeks_days" else text


def _value(text: str, form: Form) -> Value | None:
    if _ERROR.search(text):
        return None
    # MedCalc's prompt shows the answer as str(...), and models put their arithmetic in it.
    if text.startswith("str(") and text.endswith(")"):
        with suppress(NotArithmeticError):
            return read_gold(repr(evaluate(text[3:].replace("^", "**"))), form)
    text = _NOISE.sub(" ", text).strip()
    if form.answer_type in ("integer", "points"):
        text = _OUT_OF.sub("", _CLASS.sub(r"\1", text) if "(" in text else text)
    if _ABSTAINS.match(text.lstrip(_GOLD_FRAME)):
        return Abstention.NOT_ANSWERABLE
    plain = _ASIDE.sub(" ", text)
    spellings = _SPELLINGS[form.answer_type]
    found = _locate(plain, spellings) or (NUMBER not in spellings and _locate(text, spellings))
    if not found:
        return Abstention.NOT_ANSWERABLE if _ABSTAINS.search(text) else None
    spelling, match = found
    if _DECLINES.search(match.string, match.end()):
        return Abstention.NOT_ANSWERABLE
    value = spelling.convert(match)
    return value if _stands_alone(match, value) else None


def _stands_alone(match: re.Match[str], value: Value | None) -> bool:
    text, start = match.string, match.start()
    if _MORE.match(text, match.end()) or _BOUND.search(text, max(0, start - 20), start):
        return False
    return not (isinstance(value, Decimal) and DATE.pattern.match(text, start))


def _locate(text: str, spellings: tuple[Spelling, ...]) -> tuple[Spelling, re.Match[str]] | None:
    """The value that opens a lone line, else the last after a loose cue, else the only one."""
    starts = [cue.end() for cue in _LOOSE_CUE.finditer(text)]
    if "\n" in text:
        last_line = text.rindex("\n") + 1
        if len(text[last_line:].split()) <= 2:
            starts.append(last_line)
    elif (opening := _OPENING.match(text)) and not any(sign in text for sign in "=≈"):
        starts.append(opening.end())
    for start in reversed(starts):
        for spelling in spellings:
            if found := spelling.pattern.match(text, start):
                return spelling, found
    if _FORMULA.search(text) or _DECLINES.search(text):
        return None
    for spelling in spellings:
        matches = [found for found in spelling.pattern.finditer(text) if not found[0].isalpha()]
        if matches:
            return (spelling, matches[0]) if len({found[0] for found in matches}) == 1 else None
    return None
