"""A cell of a grid: one piece of work that depends on no other."""

import hashlib
import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal["training", "baselines", "statistics", "thresholds"]
Config = Mapping[str, Any]


@dataclass(frozen=True)
class Cell:
    """A job at the place `axes`. Its `config` has the source of each of its `corpora`, by name."""

    study: str
    kind: Kind
    axes: Mapping[str, str | int]
    config: Config

    @property
    def name(self) -> str:
        parts = (f"{axis}{v}" if isinstance(v, int) else v for axis, v in self.axes.items())
        return "_".join([*([] if self.kind == "training" else [self.kind]), *parts])

    @property
    def key(self) -> str:
        """A file name that changes with the config, so that no stale result counts as done."""
        content = json.dumps([self.study, self.kind, self.axes, self.config], sort_keys=True)
        readable = re.sub(r"[^\w-]+", "-", self.name, flags=re.ASCII)[:150]
        return f"{readable}.{hashlib.sha256(content.encode()).hexdigest()[:10]}"

    def matches(self, wanted: Mapping[str, Collection[str | int]]) -> bool:
        """Whether it has one of the wanted values on each of these axes, or as its "kind"."""
        own = {"kind": self.kind, **self.axes}
        return all(
            axis in own and str(own[axis]) in map(str, values) for axis, values in wanted.items()
        )
