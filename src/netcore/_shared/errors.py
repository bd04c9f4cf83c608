"""The errors that callers can tell apart."""

from __future__ import annotations

from typing import Self


class Refusal(ValueError):  # noqa: N818
    """The message is English. `code` and `fields` let a program word the cause in its own way."""

    def __init__(self, *message: object, code: str = "other", **fields: object) -> None:
        super().__init__(*message)
        self.code, self.fields = code, fields

    def within(self, place: str, **fields: object) -> Self:
        """The same refusal, said of a line, an item or a file: `within("line 3", line=3)`."""
        return type(self)(f"{place}: {self}", code=self.code, **self.fields | fields)


class FormatError(Refusal):
    """A board, a text or a file cannot be read. The message names the cause and the place."""


class RequestError(Refusal):
    """What was asked for is past a limit, or cannot be made."""


class CancelledError(Exception):
    """The caller's `cancel` event was set before the work was done."""


def missing_extra(what: str, library: str, extra: str) -> RequestError:
    return RequestError(
        f'{what} needs {library}. In a clone of netcore: pip install ".[{extra}]"',
        code="missing-extra",
        library=library,
    )
