"""What training works out for a text, kept for the next epoch."""

from collections.abc import Hashable
from typing import Any, TypeVar

_T = TypeVar("_T")


class Memo(dict[Hashable, Any]):
    """Takes nothing more once `room` is used up, since a streamed corpus has no end.

    To drop the oldest would be worse: an epoch would push out each text before it came again.
    """

    def __init__(self, room: float) -> None:
        super().__init__()
        self.room = room

    def keep(self, key: Hashable, value: _T, size: int) -> _T:
        """Return the value, and store it if its size fits."""
        if size <= self.room:
            self[key] = value
            self.room -= size
        return value
