"""Whether a pipeline is better than the one that it started from."""

from collections.abc import Sequence
from typing import Any

from spacy_argmine.scoring.report import Prediction, compare

_TASKS = ("pairs", "propositions", "claims")
# By whether any task rose, and whether any fell.
_VERDICTS = {(True, False): "better", (False, True): "worse", (True, True): "mixed"}


def judge(after: Sequence[Prediction], before: Sequence[Prediction]) -> dict[str, Any]:
    """Return each task's `gains`, and a `verdict`: `better`, `worse`, `mixed` or `no better`.

    Only a gain or loss whose paired interval excludes zero counts.
    """
    gains = {task: gain for task in _TASKS if (gain := compare(after, before, task=task))}
    intervals = [gain["macro_f1_interval"] or (0, 0) for gain in gains.values()]
    rose, fell = any(low > 0 for low, _ in intervals), any(high < 0 for _, high in intervals)
    return {"gains": gains, "verdict": _VERDICTS.get((rose, fell), "no better")}
