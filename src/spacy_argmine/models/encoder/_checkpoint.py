"""Loading a pretrained checkpoint: from the hub, a folder, or a saved pipeline's own copy.

Transformers takes seconds to import, and the int8 runtime does without it, so it is imported late.
"""

import json
import math
import sys
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import safetensors.torch

from spacy_argmine._transformers import quiet_transformers
from spacy_argmine.errors import ArgmineError
from spacy_argmine.models.encoder._cut import CUTTABLE

_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_VOCABULARIES = [
    ["tokenizer.json"],
    ["vocab.txt"],
    ["vocab.json", "merges.txt"],
    *([f"{stem}.model"] for stem in ("spm", "spiece", "sentencepiece.bpe", "tokenizer")),
]
_TIMEOUT = 5


class Checkpoint(NamedTuple):
    """A Transformers model and its tokenizer. `revision` is its commit on the hub, if any."""

    model: Any
    tokenizer: Any
    revision: str | None = None


def load_checkpoint(name: str, depth: float, revision: str | None = None) -> Checkpoint:
    """Load the lower `depth` of a folder, a hub name, or `NAME@REVISION`, which beats `revision`.

    What is in the hub's cache loads with no request: where packets are dropped, one takes minutes.
    """
    is_folder = Path(name).is_dir()
    if not is_folder and (name.startswith((".", "~")) or Path(name).is_absolute()):
        raise ArgmineError(f"cannot load the encoder {name!r}: there is no such folder.")
    if not is_folder:
        name, _, pinned = name.partition("@")
        revision = pinned or revision
    try:
        folder = Path(name) if is_folder else _cached(name, revision)
        if folder is None:
            _announce_download(name, revision)
        source, where = folder or name, {} if folder else {"revision": revision}
        with quiet_transformers(progress=not folder) as transformers:
            config = transformers.AutoConfig.from_pretrained(source, **where)
            if hasattr(config, "attention_probs_dropout_prob"):
                config.attention_probs_dropout_prob = 0.0  # It rules out fused attention.
            if config.model_type in CUTTABLE:
                config.num_hidden_layers = math.ceil(config.num_hidden_layers * depth)
            tokenizer = transformers.AutoTokenizer.from_pretrained(source, **where)
            # Left to itself, Transformers fetches code from the hub at a GPU's first step.
            model = transformers.AutoModel.from_pretrained(
                source, config=config, dtype="float32", use_kernels=False, **where
            )
    except ArgmineError:
        raise
    except (OSError, ValueError) as error:
        raise ArgmineError(
            f"cannot load the encoder {name!r}: {str(error).splitlines()[0]} "
            "Check the name and the network, or give the folder of a downloaded model."
        ) from error
    # Without its files, Transformers makes up a tokenizer to which every word is unknown.
    if len(tokenizer) < config.vocab_size // 2:
        raise ArgmineError(
            f"the encoder {name!r} has no tokenizer for its {config.vocab_size:,} wordpieces. "
            "Put the model's tokenizer.json and tokenizer_config.json beside its weights."
        )
    snapshot = None if is_folder else _cached(name, revision)
    return Checkpoint(model, tokenizer, snapshot.name if snapshot else None)


def pack(checkpoint: Checkpoint, weights: Mapping[str, Any]) -> dict[str, Any]:
    """Return a whole checkpoint as plain data, with these weights."""
    with TemporaryDirectory(prefix="argmine-") as folder:
        checkpoint.tokenizer.save_pretrained(folder)
        files = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
    state = safetensors.torch.save({key: value.contiguous() for key, value in weights.items()})
    return {"config": checkpoint.model.config.to_dict(), "state": state, "tokenizer": files}


def unpack(data: Mapping[str, Any]) -> Checkpoint:
    """Return the checkpoint that `pack` made plain data of."""
    with TemporaryDirectory(prefix="argmine-") as folder, quiet_transformers(progress=False) as hf:
        files = {**data["tokenizer"], "config.json": json.dumps(data["config"]).encode()}
        for name, content in files.items():
            if isinstance(content, bytes):
                Path(folder, Path(name).name).write_bytes(content)
        config = hf.AutoConfig.from_pretrained(folder)
        model = hf.AutoModel.from_config(config)
        model.load_state_dict(safetensors.torch.load(data["state"]))
        return Checkpoint(model.eval(), hf.AutoTokenizer.from_pretrained(folder))


def _cached(name: str, revision: str | None) -> Path | None:
    """Return the folder in the hub's cache, if it has every part. It is named after its commit."""
    from huggingface_hub import try_to_load_from_cache

    find = partial(try_to_load_from_cache, name, revision=revision)
    # None says that the hub was never asked. It may also have said that there is no such file.
    if not isinstance(config := find("config.json"), str) or not find("tokenizer_config.json"):
        return None
    folder = Path(config).parent
    weights = [[file] for file in _WEIGHTS]
    for index in folder.glob("*.index.json"):
        weights.append(json.loads(index.read_bytes())["weight_map"].values())

    def has_one(choices: list[list[str]]) -> bool:
        return any(all((folder / file).is_file() for file in files) for files in choices)

    return folder if has_one(weights) and has_one(_VOCABULARIES) else None


def _announce_download(name: str, revision: str | None) -> None:
    """Say how large the download is, or raise within seconds if the hub is out of reach."""
    from huggingface_hub import constants, errors, get_hf_file_metadata, hf_hub_url

    url = hf_hub_url(name, _WEIGHTS[0], revision=revision)
    try:
        size = f" ({(get_hf_file_metadata(url, timeout=_TIMEOUT).size or 0) / 1e6:,.0f} MB)"
    except errors.HfHubHTTPError:
        size = ""  # The hub answers, so the download itself can say what is missing.
    except Exception as error:  # The hub's HTTP library, and so its errors, differ by version.
        pin = f" --revision {revision}" if revision else ""
        raise ArgmineError(
            f"cannot load the encoder {name!r}: it is not whole on this machine, and "
            f"{constants.ENDPOINT} is out of reach ({type(error).__name__}). Connect once to "
            f"download it, or run `hf download {name}{pin}` elsewhere and copy the result into "
            f"{constants.HF_HUB_CACHE}."
        ) from error
    sys.stderr.write(f"Downloading the encoder {name}{size}. It is kept for later runs.\n")
