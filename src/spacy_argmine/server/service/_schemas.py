"""The bodies of requests and answers, as the OpenAPI docs show them."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from spacy_argmine.analysis.relating import MAX_TARGET_CHARACTERS
from spacy_argmine.formats import MAX_CHARACTERS

_MAX_ITEMS = 1_000
_CLAIM, _REASON = "Smoking should be banned.", "Smoking causes cancer."

_Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]
_Target = Annotated[str, Field(max_length=MAX_TARGET_CHARACTERS)]


class Texts(BaseModel):
    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"text": f"{_CLAIM} {_REASON}"}]}
    )

    text: _Text | None = None
    id: str | None = Field(None, max_length=1_000, description="It comes back in the graph.")
    texts: Annotated[list[_Text], Field(max_length=_MAX_ITEMS, fail_fast=True)] | None = None

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if (self.text is None) == (self.texts is None) or (self.text is None and self.id):
            raise ValueError("give text, with an id if you like, or else texts")
        return self


class Pairs(BaseModel):
    model_config = ConfigDict(extra="forbid")

    pairs: list[tuple[_Text, _Target]] = Field(
        max_length=_MAX_ITEMS,
        fail_fast=True,
        description="Each is [source, target], such as a comment and the statement it answers.",
        examples=[[[_REASON, _CLAIM]]],
    )


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    version: str = Field(description="The version of spacy-argmine.")
    pipeline: str
    queued: int = Field(description="The requests that are waiting, or that a model works on.")


class Refusal(BaseModel):
    detail: str = Field(description="A sentence that names the cause.")
