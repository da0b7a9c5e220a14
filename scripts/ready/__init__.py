"""The recipe of the ready models. `python -m scripts.ready` runs it."""
