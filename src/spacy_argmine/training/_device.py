"""The choice of device, which lives in `models`."""

from spacy_argmine.models import activate_gpu

__all__ = ["activate_gpu"]
