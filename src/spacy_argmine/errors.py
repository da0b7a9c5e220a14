"""Errors that users can act on. The command line shows them without a traceback."""

import re
from os import PathLike

# Native libraries have no common type for it. Torch, ONNX Runtime, the loader and Rust say this.
_NO_MEMORY = re.compile(
    r"out of memory|(cannot|can't|failed to|unable to) allocate|bad.alloc|not enough memory"
    r"|failed to map segment|cannot map zero-fill|can't start new thread|paging file is too small",
    re.IGNORECASE,
)
OUT_OF_MEMORY = "there is not enough memory. Close other programs, or use a machine with more."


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


def lacks_memory(error: BaseException | None) -> bool:
    """Return whether a lack of memory is behind an error, however that was wrapped."""
    while error:
        # Our own messages may quote a user's text.
        is_named = not isinstance(error, ArgmineError) and _NO_MEMORY.search(str(error))
        if is_named or isinstance(error, MemoryError):
            return True
        error = error.__cause__ or error.__context__
    return False


def describe(error: BaseException) -> str:
    """Return a library's error in one short line."""
    first_line = str(error).strip().partition("\n")[0][:200]
    return f"{type(error).__name__}: {first_line}" if first_line else type(error).__name__
