"""Whether each stated operation is right, whatever the formula and the inputs."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from itertools import pairwise, product
from typing import Any

from curate.arithmetic import NotArithmeticError, evaluate, run_script
from curate.replies.values import DATE
from curate.steps.notation import plain
from curate.steps.trace import Trace
from curate.steps.verdicts import ErrorType, Verdict, correct, incorrect, undetermined
from curate.steps.working import Chain, Side, chains, expression

_SLACK = 2e-4
"""Relative; what rounding that the reply does not show may add to an inexact operation."""
_NEAR = 5e-3
"""Relative; a slip that is this small, and in the last digits, is one of rounding."""
_UNIT_FACTORS = (10, 100, 1000, 1e6, 1e9, 60)

_NUMBER = re.compile(r"(?<![\w.^])(?<!1\.73 )-?(?:\d{1,3}(?:,\d{3})+|\d{1,30})(?:\.\d{1,30})?")
_DECIMAL = re.compile(r"(?<![\w.])\d+\.(\d+)(?![\de])")
_PROGRAM = re.compile(r"```(?:python|py)?[ \r]*\n(.*?)(?:```|\Z)", re.DOTALL)
_SETS_RESULT = re.compile(r"^[ \t]*result ?=", re.MULTILINE)
_RETRACTS = re.compile(r"(?i)\b(?:wait|oops|actually|correction|mistake|re-?(?:calc|check|comput))")
_NOT_AN_OPERATION = re.compile(
    r"[\d.]+-[\d.]+(?: .*)?|\d+/\d+ ?mm ?Hg|[^-+*/]*\* ?10\^\(?-?\d+\)?(?:\D.*)?|\([-+]?[\d.]+\)"
    r"|10\^\d+|\d\d?/\d\d? [-+] \d+ (?:day|week).*"
    r"|[\d.]+ \([\d.]+-[\d.]+\)|[\d.]+ ?[A-Za-z%][\w/ ]*\([\d.]+ ?[-/] ?[\d.]+[^()+*]*\)"
)
_FURTHER_WORK = re.compile(
    r"(?i)[+*/^] ?[\d(]|\b(?:add|subtract|multipl|divid|conver|cap|max|min(?:im|us)|adjust"
    r"|but|however|next|then|root|corresp|limit|nearest (?:ten\b|five|hundred\b))"
)
_SENTENCE = re.compile(r"(?<=[.;])\s+|\n")
_SPAN = re.compile(r"(?<![\d./-])(\d{1,4})[ -](week|day)s?\b")
_WEEKS_AND_DAYS = r"(\d{1,3}) weeks?,? (?:and |\+ )?(\d) days?"
_DAYS_AS_WEEKS = re.compile(
    rf"(?<![\d./])(\d{{1,4}})(?: days| ?/ ?7| days ?/ ?7),? (?:=|(?:which )?is) {_WEEKS_AND_DAYS}"
)
_ELAPSED = re.compile(rf"(?:=|\bis|\bare|:) (?:{_WEEKS_AND_DAYS}|(\d{{1,4}}) days(?! ?[-+/*]))")
_SLASHED = r"\b\d\d?/\d\d?/\d{4}\b"
_DATE_EQUALITY = re.compile(
    rf"({_SLASHED} ?[-+](?:[-+*/() \d]|days?|weeks?){{1,60}})= ?"
    rf"({_SLASHED}|\d{{1,4}}\b(?![-/.]\d| ?[-+*/]| [Wwm]| [A-Z]))"
)
_LOOSE_DATE = re.compile(
    r"\b(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\w* \d\d?\b(?!\w*,? \d)"
)
_POINTS = re.compile(r"(?<![\w.-])([-+]?\d{1,2}(?:\.5)?) (?:points?|pts?)\b")
_TOTAL = re.compile(r"(?i)\b(?:total|sum)\b[^\d\n=:]{0,40}(?:[=:]|\bis) (-?\d{1,3}(?:\.\d)?)\b")


@dataclass(frozen=True)
class _Check:
    operation: str
    stated: str
    true: str
    holds: bool
    error_type: ErrorType = "arithmetic"


def grade_calculation(trace: Trace, item: Mapping[str, Any]) -> Verdict:
    text = trace.calculation or trace.reasoning or trace.formula or ""
    source = "\n".join(_PROGRAM.findall(text)) or text
    if trace.calculation and _SETS_RESULT.search(source):
        return _grade_program(source, trace.answer)
    working, text = chains(text), plain(text)
    checks = [*_equalities(working), *_calendar(text)]
    if not checks and item.get("answer_type") == "points":
        checks += _listed_points(text)
    for check in checks:
        if not check.holds and not _is_mended(check, checks, text):
            evidence = f"{check.operation} is {check.true}, not {check.stated}"
            return incorrect(evidence, check.error_type)
    if not any(check.holds for check in checks):
        return undetermined("no operation is shown with both its numbers and its result")
    if item.get("answer_type") not in ("date", "weeks_days") and (
        stray := _stray_answer(working, text, trace.answer)
    ):
        return stray
    last = [check for check in checks if check.holds][-1]
    return correct(f"{len(checks)} redone; the last is {last.operation} = {last.stated}")


def _grade_program(source: str, answer: str | None) -> Verdict:
    try:
        result = run_script(source).get("result")
    except NotArithmeticError as error:
        return undetermined(f"the program cannot be followed: {error}")
    stated = _numbers(plain(answer or ""))
    if isinstance(result, int | float) and len(stated) == 1:
        if _shows(stated[0], result):
            return correct(f"the program gives {result:.8g}")
        evidence = f"the program gives {result:.8g}, not {stated[0]}"
        return incorrect(evidence, _error_type(float(stated[0]), result))
    if result is not None and answer and str(result) == answer.strip():
        return correct(f"the program gives {answer.strip()[:80]}")
    return undetermined("the program's result cannot be compared with the answer")


def _numbers(text: str) -> list[str]:
    return [each.replace(",", "") for each in _NUMBER.findall(text.replace("/1.73", "/"))]


def _shows(stated: str, value: float) -> bool:
    return _is_rounding_of(float(stated), len(stated.partition(".")[2]), value, abs(value) * 1e-9)


def _is_rounding_of(stated: float, places: int, value: float, doubt: float) -> bool:
    """Rounded or cut short. A last `.0` is how programs print a whole number."""
    step = 1.0 if places == 1 and stated.is_integer() and abs(stated) >= 10 else 10.0**-places
    cut_off = (value - stated) * math.copysign(1, value)
    return abs(cut_off) <= step / 2 + doubt or 0 <= cut_off < 10.0**-places * (1 - 1e-6) + doubt


def _error_type(stated: float, value: float) -> ErrorType:
    is_near = math.isclose(stated, value, rel_tol=_NEAR) and abs(stated - value) < 1
    return "rounding" if is_near else "arithmetic"


def _equalities(working: list[Chain]) -> Iterator[_Check]:
    results: set[float] = set()
    for sides in _joined(working):
        for left, right in pairwise(sides):
            if left.value is None or right.value is None or left.places is not None:
                continue
            holds = any(_agree(each, right, results) for each in _readings(left))
            if holds or not _is_other_notation(left, right):
                kind = _error_type(right.value, left.value)
                yield _Check(left.text, right.text, f"{left.value:.8g}", holds, kind)
            results.update(abs(float(each)) for each in _numbers(right.text))


def _joined(working: list[Chain]) -> list[list[Side]]:
    """`AG = 140 - 110` and then `AG = 30` are one chain."""
    joined: list[list[Side]] = []
    label = ""
    for chain in working:
        if label and chain.label == label and joined[-1][-1].places is None:
            joined[-1] += chain.sides
        else:
            joined.append(list(chain.sides))
        label = chain.label if chain.source.startswith(chain.label) else ""
    return joined


def _readings(side: Side) -> Iterator[Side]:
    """What the writer may have meant: `70 / 1.75 m^2`, `a / b * c`, `1/2 / 3/4`, `log`."""
    yield side
    head, slash, tail = side.text.rpartition("/ ")
    for text in (
        re.sub(r" ?m\^2", "^2", side.text),
        f"{head}{slash}({tail})",
        f"({head}){slash}({tail})",
        re.sub(r"[\d.]+/[\d.]+", r"(\g<0>)", side.text),
        re.sub(r"\blog\b", "log10", side.text),
        side.text.replace("%", ""),
    ):
        if text != side.text and (other := expression(text)):
            yield other


def _agree(left: Side, right: Side, results: set[float]) -> bool:
    if left.value is None or right.value is None:
        return False
    doubt = _doubt(left, results)
    if right.places is None:
        # `2 * 3 = 6 + 1 = 7` carries on from its result.
        first = _numbers(right.text)[:1] if right.text[0].isdigit() else []
        doubt += _doubt(right, {abs(float(each)) for each in _numbers(right.text)})
        return abs(left.value - right.value) <= doubt or any(_shows(n, left.value) for n in first)
    places = right.places
    if places == 0 and abs(right.value) >= 1000 and not float(left.value).is_integer():
        places = len(right.expression.rstrip("0")) - len(right.expression)
    scales = [1.0, 100.0] if right.unit.startswith("%") else [1.0]
    return any(_is_rounding_of(right.value, places, left.value * k, doubt * k) for k in scales)


def _doubt(side: Side, results: set[float]) -> float:
    """How far the value moves when each operand that may have been rounded moves by as much."""
    source, value = side.expression, side.value or 0.0
    is_exact = not re.search(r"[/a-z]|\*\*|\.\d*[1-9]", source)
    doubt = abs(value) * (1e-12 if is_exact else _SLACK)
    for found in _DECIMAL.finditer(source):
        number, decimals = float(found[0]), found[1]
        is_long = len(decimals) > 1 and len(found[0].replace(".", "").strip("0")) > 2
        if decimals.strip("0") and (number in results or is_long or decimals in ("33", "67")):
            moved = f"{source[: found.start()]}{number + 0.5 * 10.0 ** -len(decimals)}"
            with suppress(NotArithmeticError):
                doubt += abs(evaluate(moved + source[found.end() :]) - value)
    return doubt


def _is_other_notation(left: Side, right: Side) -> bool:
    """A range, a blood pressure, a count of cells, mixed units, or a change of unit."""
    if _NOT_AN_OPERATION.fullmatch(left.text):
        return True
    if right.unit.startswith("point") and not re.search(r"[+*]| - ", left.text):
        return True
    if re.search(r"week.*day|(?:ft|feet).*in|year.*month|lb.*oz", left.text + "=" + right.text):
        return not re.search(r"[*/]", left.text) or right.places is None
    changes_unit = right.unit and not re.search(rf"\d ?{re.escape(right.unit)}(?!/)", left.text)
    if not (changes_unit and re.search(r"\d ?[A-Za-zµ%]", left.text)):
        return False
    value, scales = left.value or 0.0, (k**sign for k in _UNIT_FACTORS for sign in (1, -1))
    return any(math.isclose(value * k, right.value or 0.0, rel_tol=_NEAR) for k in scales)


def _is_mended(slip: _Check, checks: list[_Check], text: str) -> bool:
    later = checks[checks.index(slip) + 1 :]
    if any(each.holds and each.true == slip.true for each in later):
        return True
    retraction = _RETRACTS.search(text, max(text.find(slip.operation), 0))
    if retraction is None:
        return False
    rest = text[retraction.end() :]
    with suppress(ValueError):
        true = float(slip.true)
        return any(_shows(n, true) and n not in slip.stated for n in _numbers(rest))
    return slip.true in rest


def _stray_answer(working: list[Chain], text: str, answer: str | None) -> Verdict | None:
    """An answer that is not the last result, when nothing is said that could lead to it."""
    worked = [c for c in working if len(c.sides) > 1 and c.sides[-2].places is None]
    if not worked or worked[-1].sides[-2].value is None:
        return None
    last, tail = worked[-1].sides[-1], text.rpartition(worked[-1].source)[2]
    if last.places is None or last.value is None or _FURTHER_WORK.search(tail):
        return None
    after = _numbers(tail)
    concludes = re.search(r"(?i)\banswer\b", tail)
    stated = _numbers(plain(answer)) if answer else after if concludes else []
    if len(stated) != 1 or not set(after) <= {stated[0], last.expression}:
        return None
    if stated[0] not in after and (tail.strip() and not tail.rstrip().endswith(".")):
        return None  # The text breaks off.
    values = (last.value, worked[-1].sides[-2].value)
    scales = (1, *_UNIT_FACTORS, *(1 / k for k in _UNIT_FACTORS))
    if _shows(last.expression, float(stated[0])) or any(
        _shows(stated[0], value * k)
        and (k == 1 or abs(float(stated[0]) - value * k) < value * k / 50)
        for value, k in product(values, scales)
    ):
        return None
    if any(side.value == float(stated[0]) for chain in worked for side in chain.sides[-1:]):
        return None
    evidence = f"the working ends with {worked[-1].source}, but the answer is {stated[0]}"
    return incorrect(evidence, _error_type(float(stated[0]), last.value))


def _calendar(text: str) -> Iterator[_Check]:
    yield from _date_equalities(text)
    if "day" not in text and "week" not in text:
        return
    for found in _DAYS_AS_WEEKS.finditer(text):
        days, weeks, rest = map(int, found.groups())
        stated = f"{weeks} weeks and {rest} days"
        yield _Check(f"{days} days", stated, _in_weeks(days), days == 7 * weeks + rest)
    known: list[date] = []
    for sentence in _SENTENCE.split(text):
        dates = [
            (m, d)
            for m in DATE.pattern.finditer(sentence)
            if isinstance(d := DATE.convert(m), date)
        ]
        if dates:
            known = [*known[-8:], *(day for _, day in dates[-8:])]
            yield from _shifted(sentence[: dates[-1][0].start()], known[:-1], known[-1])
        if len(set(known)) == 2:
            yield from _elapsed(sentence, min(known), max(known), len(dates))


def _date_equalities(text: str) -> Iterator[_Check]:
    """`01/05/2022 + 14 = 01/19/2022` is arithmetic on the numbers of the days."""
    for found in _DATE_EQUALITY.finditer(text):
        with suppress(ValueError, OverflowError):
            left, right = (expression(_in_days(part)) for part in found.groups())
            if left and right and left.value is not None:
                is_date = "/" in found[2]
                true = (
                    f"{date.fromordinal(int(left.value)):%m/%d/%Y}"
                    if is_date
                    else f"{left.value:g}"
                )
                yield _Check(found[1].strip(), found[2], true, left.value == right.value)


def _in_days(text: str) -> str:
    text = re.sub(_SLASHED, lambda found: str(_day_number(found[0])), text)
    return re.sub(r" weeks?", " * 7", text)


def _day_number(text: str) -> int:
    month, day, year = map(int, text.split("/"))
    return date(year, month, day).toordinal()


def _in_weeks(days: int) -> str:
    return f"{days // 7} weeks and {days % 7} days"


def _shifted(words: str, starts: list[date], stated: date) -> Iterator[_Check]:
    """`280 days` and `40 weeks` may be two names for one span, so any of them may be left out."""
    spans = [int(n) * (7 if unit == "week" else 1) for n, unit in _SPAN.findall(words)]
    moves = re.search(r"(?i)\badd|\bsubtract|\bafter\b|\bplus\b|\bminus\b| [-+] ", words)
    if not (starts and moves and 0 < len(spans) < 5):
        return
    signs = filter(any, product((1, 0, -1), repeat=len(spans)))
    shifts = {sum(k * span for k, span in zip(each, spans, strict=True)) for each in signs}
    start = next((day for day in starts if (stated - day).days in shifts), None)
    is_clear = len(set(spans)) == 1 and not re.search(r"(?i)month|year|cycle|adjust", words)
    gives = re.search(r"(?:=|→|:|\b(?:is|gives|get|us|in|be|of|to|yields|on))\W*$", words)
    if start is not None:
        shift = (stated - start).days
    elif is_clear and gives and stated not in starts and not _LOOSE_DATE.search(words):
        start = starts[-1]
        shift = -spans[0] if re.search(r"(?i)subtract|minus| - ", words) else spans[0]
    else:
        return
    with suppress(ValueError):
        true = date.fromordinal(start.toordinal() + shift)
        operation = f"{start:%m/%d/%Y} {shift:+} days"
        yield _Check(operation, f"{stated:%m/%d/%Y}", f"{true:%m/%d/%Y}", true == stated)


def _elapsed(sentence: str, first: date, last: date, dates_shown: int) -> Iterator[_Check]:
    spans_both = dates_shown == 2 and re.search(r"(?i)between|from|difference| - ", sentence)
    found = _ELAPSED.search(sentence)
    if not found or "cycle" in sentence or not (spans_both or "two dates" in sentence):
        return
    days = (last - first).days
    stated = int(found[3]) if found[3] else 7 * int(found[1]) + int(found[2])
    true = f"{days} days" if found[3] else _in_weeks(days)
    operation = f"{first:%m/%d/%Y} to {last:%m/%d/%Y}"
    if stated == days or "+" not in sentence:
        yield _Check(operation, found[0].partition(" ")[2], true, stated == days)


def _listed_points(text: str) -> Iterator[_Check]:
    """A total under a list. It is wrong only if every line of the list shows its points."""
    totals = list(_TOTAL.finditer(text))
    if not totals:
        return
    lines = text[: totals[-1].start()].split("\n")
    points = [_POINTS.findall(line) for line in lines]
    terms = [float(each[-1]) for each in points if each]
    listed = [each for line, each in zip(lines[:-1], points, strict=False) if line[:1] == ";"]
    is_clear = len(totals) == 1 and len(listed) == len(terms) and all(len(e) == 1 for e in listed)
    holds = sum(terms) == float(totals[-1][1])
    if len(terms) > 1 and (holds or is_clear):
        operation = " + ".join(f"{term:g}" for term in terms)
        yield _Check(operation, totals[-1][1], f"{sum(terms):g}", holds)
