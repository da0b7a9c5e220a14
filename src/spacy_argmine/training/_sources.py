"""Which corpora a run trains on."""

from collections.abc import Callable, Sequence
from pathlib import Path

from confection import Config

from spacy_argmine.corpora import PREPARED, Corpus, read_manifest, split_commas
from spacy_argmine.errors import ArgmineError

AUTO = "auto"


def expand(arguments: Sequence[str], config: Config, say: Callable[[str], None]) -> list[str]:
    """Split lists at commas, and put the config's own corpora in the place of `auto`."""
    names = split_commas(arguments)
    expanded = (_prepared_of(config, say) if name == AUTO else [name] for name in names)
    # STSb is prepared along with the corpora, but only calibrates a sampler.
    sources = [source for group in expanded for source in group]
    return list(dict.fromkeys(s for s in sources if s != "stsb" or len(sources) == 1))


def record_paths(config: Config, corpora: Sequence[Corpus], *, as_prepared: bool) -> None:
    """Point the config at the prepared files, for `spacy train`; at nothing if there are none."""
    folders = [PREPARED / corpus.name for corpus in corpora]
    known = as_prepared and all(map(read_manifest, folders))
    for split in ("train", "dev"):
        paths = ((folder / f"{split}.spacy").as_posix() for folder in folders)
        config["paths"][split] = ",".join(paths) if known else None


def _prepared_of(config: Config, say: Callable[[str], None]) -> list[str]:
    listed = config.get("paths", {}).get("train") or ""
    folders = [Path(path).parent for path in listed.split(",") if path]
    found = [folder for folder in folders if read_manifest(folder)]
    if not found:
        raise ArgmineError(
            f"none of the config's corpora ({', '.join(map(str, folders))}) is prepared. "
            "Run `argmine prepare auto`, or name your corpora."
        )
    if missing := [folder.name for folder in folders if folder not in found]:
        say(f"Not prepared, so left out: {', '.join(missing)}.")
    return list(map(str, found))
