"""Made-up items in any number. Like real ones, they differ but share many phrases."""

import csv
import random
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class _Language:
    question: str
    comma: str
    people: str
    places: str
    qualities: str
    signs: str
    asks: str
    natures: str
    answers: str


_CHINESE = _Language(
    question="患者{person}，{age}岁。{complaints}，已{days}天，心率{pulse}次/分。{ask}",
    comma="，",
    people="男|女",
    places="头部|胸胁|胃脘|少腹|腰膝|肩背|咽喉|两目|四肢|足跟|颈项|脐周|手指|小腿|耳后|前额",
    qualities="胀痛|刺痛|隐痛|冷痛|灼热|麻木|酸软|沉重|瘙痒|拘急|肿胀|空痛",
    signs="夜间加重|遇寒加重|劳累后加重|得温则减|食后明显|晨起明显|时作时止|按之不减|午后尤甚",
    asks="其证候是|应首选的治法是|最可能的病机是|首先应考虑的是|其辨证要点是",
    natures="肝|心|脾|肺|肾|胃|胆|肝肾|心脾|脾肾|肺胃|肝胆",
    answers="气虚|阴虚|阳虚|血瘀|湿热|气滞|寒凝|痰阻|火旺|血虚",
)
_ENGLISH = _Language(
    question="A {age}-year-old {person} has had {complaints} for {days} days. Pulse {pulse}. {ask}",
    comma=", ",
    people="man|woman",
    places="chest |back |neck |knee |flank |jaw |calf |wrist |hip |eye |ear |heel |groin |scalp ",
    qualities="pain|swelling|numbness|stiffness|itching|burning|cramps|weakness|redness|tingling",
    signs=" at night| on exertion| after meals| at rest| on waking| in the cold| when lying down",
    asks="What is the likeliest cause?|Which must be excluded first?|What explains this best?",
    natures="Acute |Chronic |Viral |Bacterial |Ischaemic |Autoimmune |Toxic |Traumatic ",
    answers="arthritis|neuritis|myositis|vasculitis|dermatitis|nephritis|hepatitis|carditis",
)
_LETTERS = "ABCDE"


def choice_csv(path: Path, count: int, seed: int = 0) -> Path:
    """Single-choice items, half of them Chinese, as id, question, A to E and answer."""
    chance = random.Random(seed)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "question", *_LETTERS, "answer"])
        for number in range(1, count + 1):
            language = chance.choice((_CHINESE, _ENGLISH))
            question, options = _question(language, chance), _options(language, chance)
            writer.writerow([f"q{number}", question, *options, chance.choice(_LETTERS)])
    return path


def _question(language: _Language, chance: random.Random) -> str:
    def one(phrases: str) -> str:
        return chance.choice(phrases.split("|"))

    places = chance.sample(language.places.split("|"), chance.randint(3, 5))
    complaints = (place + one(language.qualities) + one(language.signs) for place in places)
    return language.question.format(
        person=one(language.people),
        age=chance.randint(18, 90),
        complaints=language.comma.join(complaints),
        days=chance.randint(2, 60),
        pulse=chance.randint(50, 130),
        ask=one(language.asks),
    )


def _options(language: _Language, chance: random.Random) -> list[str]:
    natures = chance.sample(language.natures.split("|"), len(_LETTERS))
    return [nature + chance.choice(language.answers.split("|")) for nature in natures]
