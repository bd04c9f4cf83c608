"""The errors that callers can tell apart."""


class FormatError(ValueError):
    """A board, a text or a file cannot be read. The message names the cause and the place."""


class RequestError(ValueError):
    """What was asked for is past a limit, or cannot be made."""


class CancelledError(Exception):
    """The caller's `cancel` event was set before the work was done."""


def missing_extra(what: str, library: str, extra: str) -> RequestError:
    return RequestError(f'{what} needs {library}. In a clone of netcore: pip install ".[{extra}]"')
