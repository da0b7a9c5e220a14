"""What a grid file may hold."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    NonNegativeInt,
    PositiveInt,
    model_validator,
)

from spacy_argmine.corpora import corpus_name
from spacy_argmine.sampling import DEFAULT_STSB

Scenario = Literal["S1", "S2", "S3", "S4", "S5"]
Block = dict[str, JsonValue]  # A section of a spaCy config.
_Item = TypeVar("_Item")


def _distinct(items: list[Any], name: Callable[[Any], str] = str) -> list[Any]:
    names = list(map(name, items))
    if repeated := [each for each in names if names.count(each) > 1]:
        raise ValueError(f"{repeated[0]} is there twice")
    return items


def _naming(*keys: str) -> AfterValidator:
    def check(block: Block) -> Block:
        if sum(key in block for key in keys) != 1:
            raise ValueError(f"it must have one key {' or '.join(map(repr, keys))}")
        return block

    return AfterValidator(check)


Distinct = Annotated[list[_Item], AfterValidator(_distinct)]
Some = Annotated[Distinct[_Item], Field(min_length=1)]
Corpora = Annotated[list[str], AfterValidator(partial(_distinct, name=corpus_name))]
SomeCorpora = Annotated[Corpora, Field(min_length=1)]
Segmenter = Annotated[Block, _naming("factory", "pipeline")]
Share = Annotated[float, Field(gt=0, lt=1)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Training(_Section):
    """How a model trains. With `patience`, dev is scored as it goes, and the best is kept."""

    optimizer: Annotated[Block, _naming("@optimizers")]
    batch_size: PositiveInt = 32
    epochs: PositiveInt = 10
    max_steps: PositiveInt | None = None
    patience: PositiveInt | None = 3
    # Unset, it stays out of a cell's config, whose hash names the cell's record.
    eval_frequency: PositiveInt | None = Field(None, exclude_if=lambda steps: steps is None)
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1


class ModelRow(_Section):
    """A model. `only` keeps it to the cells that fit one of these choices of values on axes."""

    model: Annotated[Block, _naming("@architectures")]
    training: Training
    only: Annotated[list[dict[str, list[str | int]]], Field(min_length=1)] = [{}]


class _Grid(_Section):
    description: str = ""
    seeds: Some[NonNegativeInt] = [0]
    split_seed: NonNegativeInt = 0
    threads: PositiveInt = 1


class PaperGrid(_Grid):
    corpora: SomeCorpora
    models: Annotated[dict[str, ModelRow], Field(min_length=1)]


class Curves(_Section):
    encoders: Distinct[str] = []
    stsb: str = DEFAULT_STSB


class SamplingGrid(PaperGrid):
    study: Literal["sampling"]
    samplers: Annotated[dict[str, Annotated[Block, _naming("@samplers")]], Field(min_length=1)]
    split: Literal["random", "corpus"] = "random"
    negative_share: Share = 0.65
    scored_per_class: PositiveInt | None = None
    statistics: Corpora | None = None
    thresholds: Curves = Curves()


class Matching(_Section):
    """S5 with its training sets cut down, so that they no longer differ in these respects."""

    size: PositiveInt | Literal["smallest"] | None = None
    claim_share: Share | Literal["lowest"] | None = None
    corpora: Some[str] | None = None


class ClaimGrid(PaperGrid):
    study: Literal["claims"]
    scenarios: Some[Scenario] = ["S1", "S2", "S3", "S4", "S5"]
    folds: Annotated[int, Field(ge=3)] = 10
    units: Annotated[dict[str, Segmenter], Field(min_length=1)] = {
        "sentences": {"factory": "argmine_sentencizer"}
    }
    titled: list[str] = []
    matched: dict[str, Matching] = {}

    @model_validator(mode="after")
    def _check_corpora(self) -> Self:
        names = list(map(corpus_name, self.corpora))
        if len(names) < 2 and (self.matched or self.scenarios != ["S1"]):
            raise ValueError("every scenario but S1 takes at least two corpora")
        subsets = {f"matched.{row}": matching.corpora for row, matching in self.matched.items()}
        for place, subset in {"titled": self.titled, **subsets}.items():
            if unknown := [name for name in subset or () if name not in names]:
                raise ValueError(f"{place} names {unknown[0]}, which is not among `corpora`")
        return self


class Trial(_Section):
    """A pipeline's config with these `heads` and `settings`, trained on `train`.

    It is scored on `split` of the first of those if `at_home`, and on the tests of `away`.
    """

    train: SomeCorpora
    heads: Some[str]
    config: str = "argmine"
    settings: Block = {}
    split: Literal["dev", "test"] = "test"
    at_home: bool = True
    away: list[str] = []
    folds: Annotated[int, Field(ge=2)] | None = None
    speakers: bool = True
    groups: bool = True
    negative_share: Share | None = None
    seeds: Some[NonNegativeInt] | None = None

    @model_validator(mode="after")
    def _check_tests(self) -> Self:
        _distinct([*self.train, *self.away], corpus_name)
        if not (self.at_home or self.away):
            raise ValueError("it is scored nowhere: set `at_home` or `away`")
        if self.folds and (self.negative_share or self.split == "dev" or not self.at_home):
            raise ValueError("`folds` takes no `negative_share`, `split` or `at_home`")
        return self


class AccuracyGrid(_Grid):
    study: Literal["accuracy"]
    trials: Annotated[dict[str, dict[str, Trial]], Field(min_length=1)]
    test_splits: dict[str, str] = {}
    whole: list[str] = []
    settings: Block = {}


Grid = SamplingGrid | ClaimGrid | AccuracyGrid
