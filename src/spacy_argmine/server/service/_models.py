"""The service's models, each on a thread of its own, and the bounds on a request's work."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from fastapi import HTTPException

from spacy_argmine.analysis import Prediction, task_of
from spacy_argmine.analysis.relating import Stance
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import check_size
from spacy_argmine.graph import Graph
from spacy_argmine.server.service._batching import Batcher, Check

Pair = tuple[str, str]

# A short request waits for its whole batch, so these take about a second or two.
_BATCH_OF_TEXTS, _BATCH_OF_PAIRS = 20_000, 5_000
# What a text costs beside its length, in characters.
_OVERHEAD = 100
# Each passage of a source meets each one of its target, so their lengths multiply.
_PASSAGE, _MAX_COMPARISONS = 500, 2_000


@dataclass(frozen=True)
class Limits:
    """How many requests the service holds at once, and how much text each may have."""

    queue: int = 128
    characters: int = 100_000

    @property
    def body_bytes(self) -> int:
        # JSON may spend twelve bytes on a character, and xAIF has each text three times over.
        return 20 * self.characters + 10_000

    def check(self, characters: int) -> None:
        if characters > self.characters:
            detail = f"The text has {characters:,} characters; the limit is {self.characters:,}."
            raise HTTPException(413, f"{detail} Split it, or serve with a higher --max-characters.")


class Models:
    """`predict` mines texts, and `judge` relates pairs. `prepare` puts a thread on their device."""

    def __init__(
        self,
        predict: Callable[[list[Graph]], Sequence[Prediction]],
        judge: Callable[[list[Pair], Check], Iterable[Stance]],
        limits: Limits,
        prepare: Callable[[], object] = lambda: None,
    ) -> None:
        self.limits = limits
        self._miner = Batcher[Graph, Prediction](
            lambda tasks, check: predict(tasks), _BATCH_OF_TEXTS, prepare
        )
        # One pair can be minutes of work, which short ones must not wait for.
        self._short = Batcher(judge, _BATCH_OF_PAIRS, prepare)
        self._long = Batcher(judge, _BATCH_OF_PAIRS, prepare)

    @property
    def abandoned(self) -> int:
        return sum(batcher.abandoned for batcher in (self._miner, self._short, self._long))

    async def mine(self, graphs: Sequence[Graph]) -> list[Prediction]:
        self.limits.check(sum(len(graph.text) for graph in graphs))
        for number, graph in enumerate(graphs):
            check_size(graph.text, f"body.texts.{number}" if len(graphs) > 1 else "body")
        tasks = [task_of(graph, keep_propositions=True) for graph in graphs]
        return await self._miner(tasks, [len(task.text) + _OVERHEAD for task in tasks])

    async def relate(self, pairs: Sequence[Pair]) -> list[Stance]:
        self.limits.check(sum(len(text) for pair in pairs for text in pair))
        work = sum(ceil(len(one) / _PASSAGE) * ceil(len(other) / _PASSAGE) for one, other in pairs)
        if work > _MAX_COMPARISONS:
            detail = (
                f"This takes {work:,} comparisons of passages; the limit is {_MAX_COMPARISONS:,}."
            )
            raise HTTPException(413, f"{detail} Send fewer pairs, or shorter targets.")
        sizes = [len(source) + len(target) + _OVERHEAD for source, target in pairs]
        batcher = self._long if max(sizes, default=0) > _BATCH_OF_PAIRS else self._short
        try:
            return await batcher(pairs, sizes)
        except ArgmineError as error:  # The pairs are checked, so the model did not load.
            raise HTTPException(503, str(error)) from None
