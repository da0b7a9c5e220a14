"""The bodies of requests and answers, as the OpenAPI docs show them."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from spacy_argmine.formats import MAX_CHARACTERS
from spacy_argmine.stance import MAX_TARGET_CHARACTERS

_MAX_PAIRS = 1_000
_CLAIM, _REASON = "Smoking should be banned.", "Smoking causes cancer."

_Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]
_Target = Annotated[str, Field(max_length=MAX_TARGET_CHARACTERS)]


class Document(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: _Text = Field(examples=[f"{_CLAIM} {_REASON}"])
    id: str | None = Field(None, max_length=1_000, description="It comes back in the graph.")


class Pairs(BaseModel):
    model_config = ConfigDict(extra="forbid")

    pairs: list[tuple[_Text, _Target]] = Field(
        max_length=_MAX_PAIRS,
        fail_fast=True,
        description="Each is [source, target], such as a comment and the statement it answers.",
        examples=[[[_REASON, _CLAIM]]],
    )


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    version: str = Field(description="The version of spacy-argmine.")
    pipeline: str
    queued: int = Field(description="The requests that are waiting or being answered.")


class Refusal(BaseModel):
    detail: str = Field(description="A sentence that names the cause.")
