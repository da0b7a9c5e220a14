"""The int8 runtime: an encoder exported to ONNX Runtime."""

from spacy_argmine.models.encoder._onnx._session import Session
from spacy_argmine.models.encoder._onnx._store import int8_session
