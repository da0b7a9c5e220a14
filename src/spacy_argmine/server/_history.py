"""Undoing and redoing the saved changes of a live page."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from spacy_argmine.errors import ArgmineError

STEPS_KEPT = 200


class Step(NamedTuple):
    """The state on a change's other side, the tab that made it, and how to name and show it."""

    state: Any
    tab: str
    message: str
    focus: str | None = None


class History:
    """`steps` has what can be undone and redone, the nearest last."""

    def __init__(self) -> None:
        self.steps = {action: deque[Step](maxlen=STEPS_KEPT) for action in ("undo", "redo")}

    def add(self, step: Step) -> None:
        self.steps["undo"].append(step)
        self.steps["redo"].clear()

    def nearest(self) -> dict[str, Step | None]:
        return {action: steps[-1] if steps else None for action, steps in self.steps.items()}

    def retrace(self, action: str, tab: str, swap: Callable[[Any], Any]) -> Step:
        """Undo or redo a step. `swap` saves its state, and returns the one that it replaces."""
        if not (step := self.nearest()[action]):
            raise ArgmineError(f"There is nothing to {action}.")
        if step.tab != tab:
            problem = f"That change was made in another tab, so {action} it there"
            raise ArgmineError(f"{problem}: {step.message}.")
        opposite = self.steps["redo" if action == "undo" else "undo"]
        opposite.append(step._replace(state=swap(step.state)))
        return self.steps[action].pop()
