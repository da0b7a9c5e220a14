"""Errors that users can act on. The command line shows them without a traceback."""

from os import PathLike


class ArgmineError(ValueError):
    """Something that the user can put right. The message says how."""


class InputError(ArgmineError):
    """A fault in a user's file: where it is, what it is, and what to do about it."""

    def __init__(
        self, path: str | PathLike[str], problem: str, remedy: str, line: int | None = None
    ) -> None:
        # Passing every argument on keeps the error picklable for worker processes.
        super().__init__(path, problem, remedy, line)
        self.path, self.problem, self.remedy, self.line = path, problem, remedy, line

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}, line {self.line}"
        return f"{place}: {self.problem.rstrip('.')}. {self.remedy}"
