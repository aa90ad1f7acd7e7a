"""What a check reports."""

from dataclasses import dataclass
from typing import Literal, get_args

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)


@dataclass(frozen=True, kw_only=True, slots=True)
class Finding:
    """One problem: programs read `code`, people read `message` and `hint`."""

    code: str
    severity: Severity
    item_id: str | None = None
    file: str | None = None
    line: int | None = None
    field: str | None = None
    message: str
    hint: str

    @property
    def place(self) -> str:
        """`file:line (item)`, as far as they are known."""
        source = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return (
            f"{source} ({self.item_id})"
            if source and self.item_id
            else source or self.item_id or ""
        )
