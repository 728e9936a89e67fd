"""The errors that umrparse raises. Each message is one line, fit to show a user."""


class UmrparseError(Exception):
    """Base class of every error raised on purpose."""


class InputError(UmrparseError):
    """Input that cannot be used, with the file and line where they are known."""

    def __init__(self, reason: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(reason, source, line)
        self.reason, self.source, self.line = reason, source, line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.source, self.line) if part is not None)
        return f"{place}: {self.reason}" if place else self.reason


class ModelError(UmrparseError):
    """A model that cannot be downloaded or loaded."""
