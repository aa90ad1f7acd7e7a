"""Data that could identify a patient. A quiet run does not prove that a text is anonymous."""

import polars as pl

from curate.checks.fields import search
from curate.checks.registry import Audit, check
from curate.findings import Finding
from curate.schemas.flagging import flag

_SURNAME = (
    "(?:欧阳|司马|诸葛|上官|[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓"
    "冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付傅方邹熊白孟"
    "秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤康易乔赖文])"
)
# 张某, 王氏 and 李女士 are masked; 高龄, 黄疸 and 白血病 are no names.
_GIVEN = "[一-鿿&&[^某氏姓女男先医大老患者儿妇童孩人士龄疸病症炎热痛左右]]{1,2}"
_FULL_NAME = "[A-Z][a-z]+(?: [A-Z]\\.)? [A-Z][a-z]+"
_EDGE = r"(?-u:\b)"  # The ASCII boundary is faster, and also falls between 话 and 1.
_PATTERNS = {  # In each, the one group that matches is the datum.
    "a patient's name": (
        rf"姓名[:： ]+({_SURNAME}{_GIVEN})(?:[^一-鿿×xX*]|性别|$)",
        rf"(?:(?m:^)|[。：:.]|患者|患儿|病人)[，, ]?({_SURNAME}{_GIVEN})[，,、 （(]+"
        r"(?:[男女]性?[，,、 ）)。]|[0-9]{1,3} ?岁)",
        rf"(?:[Pp]atient(?:'s)?(?: [Nn]ame(?: is|:)|:| named)|(?m:^)Name:) +({_FULL_NAME})"
        r"(?:[,.;]| \(| is | was |(?m:\r?$)| +(?:DOB|MRN|Age))",
        rf"{_EDGE}(?:Mrs?|Ms|Miss)\.? ({_FULL_NAME})",
        rf"(?:(?m:^)|\. |[Pp]atient,? )({_FULL_NAME})(?:,| is) an? [0-9]{{1,3}}[- ]years?[- ]old",
    ),
    "a phone number": (
        r"(?:^|[^0-9A-Za-z.]|\+86)(1[3-9][0-9](?:[0-9]{8}|[- ][0-9]{4}[- ][0-9]{4}))" + _EDGE,
        rf"((?:\([2-9][0-9]{{2}}\) ?|{_EDGE}[2-9][0-9]{{2}}-)[0-9]{{3}}-[0-9]{{4}}){_EDGE}",
        rf"(?:电话|手机|{_EDGE}(?i-u:tel|phone|telephone))(?:号码?| number)?"
        r"[.:： ]*(\+?[0-9][0-9 -]{6,}[0-9])",
    ),
    "an identity number": (
        rf"{_EDGE}([1-8][0-9]{{5}}(?:19|20)[0-9]{{2}}[01][0-9][0-3][0-9]{{4}}[0-9Xx]){_EDGE}",
        rf"(?:SSN|(?i-u:social security number))[:# ]*([0-9]{{3}}-?[0-9]{{2}}-?[0-9]{{4}}){_EDGE}",
    ),
    "a record number": (
        r"(?:(?:住院|门诊|病案|病历|就诊卡?|医保卡?)号|MRN"
        r"|(?i-u:(?:medical record|hospital|NHS) (?:number|no)))"
        r"[.:：#为是 ]*([A-Za-z]{0,3}-?[0-9][0-9-]{4,})",
    ),
    "an e-mail address": (r"([0-9A-Za-z._+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,})",),
}
_STAND_INS = r"^(?:The|This|Our|Patient|Case|Baby) | (?:Doe|Patient|Male|Female|Man|Woman)$"


@check
def personal_data(audit: Audit) -> list[Finding]:
    anything = "|".join(pattern for patterns in _PATTERNS.values() for pattern in patterns)
    rows = search(audit.items, anything)
    if rows.is_empty():
        return []
    findings, datum = [], pl.col("datum")
    for what, patterns in _PATTERNS.items():
        matches = (pl.col("text").str.extract(pattern) for pattern in patterns)
        real = pl.coalesce(pl.when(~each.str.contains(_STAND_INS)).then(each) for each in matches)
        # Findings end up in logs and pull requests, so only the start is shown.
        start = datum.str.head((datum.str.len_chars() // 3).clip(1, 3))
        message = pl.format("{} ('{}…') is in the {}", pl.lit(what), start, "field")
        found = rows.with_columns(datum=real).drop_nulls("datum")
        findings += flag(found, "personal-data", message, pl.col("field"))
    return findings
