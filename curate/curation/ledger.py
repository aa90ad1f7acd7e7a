"""The record of every item that a build drops or changes."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Entry:
    id: str
    action: Literal["drop", "change"]
    rule: str
    reason: str
