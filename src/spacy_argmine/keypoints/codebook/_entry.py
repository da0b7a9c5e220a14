"""A code as any kind of codebook gives it."""

from dataclasses import dataclass


@dataclass
class Entry:
    """What is `counted`, under a `theme`. A `name` is shown in place of its first wording."""

    counted: list[str]
    name: str = ""
    description: str = ""
    theme: str = ""
