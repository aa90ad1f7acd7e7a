"""The formula step of an equation: what the reply states is tested against our calculator."""

import math
import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from curate.arithmetic import NotArithmeticError
from curate.calculators import (
    CALCULATORS,
    Calculator,
    Category,
    NotComputable,
    Patient,
    shown,
)
from curate.steps.formula_dates import grade_date_program, grade_date_rule, in_days
from curate.steps.formula_probes import Probes, Reading
from curate.steps.formula_programs import program_template
from curate.steps.formula_readings import Template, Working, is_operation, key_of, rounds_to
from curate.steps.mentions import stated_values
from curate.steps.trace import Trace
from curate.steps.verdicts import Verdict, correct, incorrect, undetermined
from curate.steps.working import Chain, Side, chains

_MAX_LINES = 60
_PROGRAM = "the program"
_OPIOIDS = "49"
_EXACT = 2e-4
_NUMBER = re.compile(r"(?<![\w.^])\d+(?:\.\d+)?")
_WEIGHT_CHOICE = "weight throughout"
_DEMOGRAPHIC = re.compile(rf"{_WEIGHT_CHOICE}|no race factor|water share|a factor of")


def grade_formula(trace: Trace, item: Mapping[str, Any]) -> Verdict:
    calculator = CALCULATORS.get(item["calculator"])
    if calculator is None or calculator.kind != "equation":
        return undetermined("there is no equation to compare with")
    try:
        patient = calculator.compute(calculator.read(item["entities"] or ())).patient
    except NotComputable as error:
        return undetermined(f"the item gives no patient to probe: {error}")
    verdict = _for_patient(trace, calculator, patient)
    if verdict.outcome == "correct" or (seen := _as_read(trace, calculator, patient)) == patient:
        return verdict
    # A wrongly extracted value is not the formula's fault.
    second = _for_patient(trace, calculator, seen)
    return second if second.outcome == "correct" or verdict.outcome == "undetermined" else verdict


def _as_read(trace: Trace, calculator: Calculator, patient: Patient) -> Patient:
    """The patient with the values that the reply states."""
    seen = dict(patient)
    for name, stated in stated_values(trace, calculator).items():
        values = [each.value for each in stated]
        seen[name] = next((each for each in values if each != patient.get(name)), values[0])
    try:
        return calculator.compute(seen).patient
    except NotComputable:
        return patient


def _for_patient(trace: Trace, calculator: Calculator, patient: Patient) -> Verdict:
    probes = Probes(calculator, patient)
    text = "\n".join(filter(None, (trace.reasoning, trace.formula, trace.calculation)))
    dated = calculator.answer_type in ("date", "weeks_days")
    script = trace.calculation or (text if "```" in text else "")
    if dated:
        verdict = grade_date_program(script, calculator.id, patient)
    else:
        template = program_template(script, probes)
        verdict = _judge(template, _PROGRAM, probes, final=True) if template else None
    if verdict:
        return verdict
    lines = chains(in_days(text) if dated else text)[-_MAX_LINES:]
    ending = in_days(trace.answer or text.strip()[-100:]).replace(",", "")
    verdict = _from_lines(lines, _NUMBER.findall(ending), probes)
    if dated and not verdict:
        return grade_date_rule(text, calculator.id, patient)
    if not verdict and calculator.id == _OPIOIDS:
        verdict = _by_total(lines, probes)
    return verdict or undetermined("no formula for the result could be read in full")


def _from_lines(lines: Sequence[Chain], answers: list[str], probes: Probes) -> Verdict | None:
    """The last word counts, but a slip in putting numbers into a right formula is not its fault."""
    working = Working(probes, lines)
    fault, answered_at = None, None
    for at, side in _last_first(lines):
        try:
            template = working.template(at, side)
        except NotArithmeticError:
            continue
        final = _gives_result(lines[at], answers, probes)
        if final and not side.names and any(each.inputs for each in template.readings):
            # An earlier step may equal the answer by chance.
            answered_at = at if answered_at is None else answered_at
            final = at == answered_at
        verdict = _judge(template, side.text[:120], probes, final=final, symbolic=bool(side.names))
        if verdict is None or (verdict.outcome != "correct" and _is_miscopied(lines[at], probes)):
            continue
        if verdict.outcome == "correct":
            if fault is None or (side.names and _stands_alone(template, probes)):
                return verdict
        elif "rival" in verdict.evidence or "demographic_coefficient" in verdict.error_types:
            return verdict
        elif side.value is None or not probes.close(side.value, probes.base[probes.result]):
            fault = fault or verdict
    return fault


def _by_total(lines: Sequence[Chain], probes: Probes) -> Verdict | None:
    """The formula for opioids is a table of factors, which the last running total shows."""
    sums = [line.sides[0].value for line in lines if is_operation(line.sides[0])]
    total = next((each for each in reversed(sums) if each is not None), math.nan)
    if probes.close(total, probes.ours.value(probes.base), _EXACT):
        return correct(f"the terms add up to {shown(total)}, as with the calculator's factors")
    for name in probes.calculator.rivals:
        if probes.close(total, probes.rival(name).value(probes.base), _EXACT):
            return incorrect(f"the terms add up as in a known rival: {name}", "formula")
    return None


def _last_first(lines: Sequence[Chain]) -> Iterator[tuple[int, Side]]:
    for at in reversed(range(len(lines))):
        sides = [side for side in lines[at].sides if is_operation(side)]
        yield from [(at, side) for side in sides if not side.names][:1]
        yield from [(at, side) for side in sides if side.names][:2]


def _is_miscopied(line: Chain, probes: Probes) -> bool:
    """The line ends in our result, which its own numbers do not give."""
    values = [side.value for side in line.sides if side.value is not None]
    ours = probes.ours.value(probes.base)
    return bool(values) and probes.close(values[-1], ours) and not probes.close(values[0], ours)


def _stands_alone(template: Template, probes: Probes) -> bool:
    return any(not each.assumed and probes.same(each, probes.ours) for each in template.readings)


def _gives_result(line: Chain, answers: list[str], probes: Probes) -> bool:
    """Whether a line is offered as the result, and not as a step on the way."""
    last = line.sides[-1]
    if last.places is not None and last.value is not None:
        in_weeks = [f"{part:g}" for part in divmod(last.value, 7)]
        if probes.calculator.answer_type == "weeks_days" and answers[-2:] == in_weeks:
            return True
        return any(rounds_to(abs(last.value), each) for each in answers)
    key = key_of(line.label)
    titles = (probes.result, *re.split(r"[()]", probes.calculator.names[0]))
    return key.removeprefix("e") in {key_of(each).removeprefix("e") for each in titles if each}


def _judge(
    template: Template, stated: str, probes: Probes, *, final: bool, symbolic: bool = False
) -> Verdict | None:
    readings = [each for each in template.readings if each.inputs]
    if any(probes.same(each, probes.ours) for each in readings):
        return correct(f"{stated} agrees with the calculator on probes near the patient")
    if not readings and not final:
        return None
    if final and (known := _known_fault(readings, stated, probes)):
        return known
    if any(probes.same(each, probes.ours) for each in template.with_other_values(probes)):
        return correct(f"{stated} is the calculator's formula, with another value for an input")
    values = [each.value(probes.base) for each in readings]
    if not (final and readings and all(map(math.isfinite, values))):
        return None
    ours, likeliest = probes.ours.value(probes.base), readings[0]
    if not symbolic and any(probes.close(value, ours) for value in values):
        # Parts may have been worked out unseen, so the slopes cannot be compared.
        complete = all(probes.given[name] == 1 for name in probes.needed - likeliest.inputs)
        exact = any(probes.close(value, ours, _EXACT) for value in values)
        return correct(f"{stated} gives the calculator's value") if complete and exact else None
    # Prose may bound an input in words, so it is compared only where every input counts.
    covers = operator.ge if stated == _PROGRAM else operator.eq
    if not any(covers(each.inputs, probes.needed) for each in readings):
        return None
    evidence = f"{stated} gives {shown(values[0])} where the calculator gives {shown(ours)}"
    return incorrect(evidence, "formula")


def _known_fault(readings: Sequence[Reading], stated: str, probes: Probes) -> Verdict | None:
    for each in probes.calculator.inputs:
        if isinstance(each, Category) and each.id in ("sex", "race"):
            for option in each.options:
                other = probes.as_if(**{each.id: option})
                if any(probes.same(reading, other) for reading in readings):
                    evidence = f"{stated} is the formula for a patient who is {option}"
                    return incorrect(evidence, "demographic_coefficient")
    for name in probes.calculator.rivals:
        rival = probes.rival(name)
        if any(probes.same(reading, rival) for reading in readings):
            evidence = f"{stated} is a known rival: {name}"
            if _DEMOGRAPHIC.search(name):
                return incorrect(evidence, "demographic_coefficient")
            return incorrect(evidence, "formula")
    return None
