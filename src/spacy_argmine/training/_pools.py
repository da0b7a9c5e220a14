"""`argmine sample`: what each sampler finds in each corpus."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from spacy_argmine.corpora import Splits, load, read_manifest, split_commas
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Report
from spacy_argmine.graph import Graph
from spacy_argmine.sampling import Propositions, get_samplers, survey
from spacy_argmine.training._config import AUTO, expand, read_config

Survey = dict[str, Any]


def survey_pools(
    corpora: Sequence[str],
    samplers: str,
    settings: Mapping[str, Any],
    report: Report,
    notify: Callable[[str], None],
    **drawing: int,
) -> Survey | list[Survey]:
    """Return a `survey` for each corpus and sampler, or the only one if one of each was named."""
    chosen = get_samplers(split_commas([samplers]), settings)
    names = expand(corpora, read_config("relation-sss", {}), notify)
    results = [
        {"corpus": corpus, "sampler": name} | survey(propositions, sampler, **drawing)
        for corpus, propositions in _read(names, report, notify)
        for name, sampler in chosen.items()
    ]
    if not results:
        raise ArgmineError("no corpus with relations was given. `argmine prepare mtc` makes one.")
    # The form follows from the arguments, and not from how many corpora a folder holds today.
    single = len(names) == len(chosen) == 1 and AUTO not in corpora and not _prepared_in(names[0])
    return results[0] if single else results


def _read(
    names: Sequence[str], report: Report, notify: Callable[[str], None]
) -> Iterator[tuple[str, Propositions]]:
    """Yield the corpora. One without relations is an error if named, and skipped in a folder."""
    for name in names:
        children = _prepared_in(name)
        for source in children or [name]:
            is_stsb = children and not any(Path(source).glob("*.spacy"))
            corpus = None if is_stsb else load(source, report=report)
            if corpus and (propositions := Propositions(_each_once(corpus.splits))).related:
                yield corpus.name, propositions
            elif children:
                notify(f"Skipped {source}: it has no relations.")
            else:
                raise InputError(name, "it has no gold relations", "Give a corpus with relations.")


def _prepared_in(name: str) -> list[str]:
    children = [] if read_manifest(Path(name)) else sorted(Path(name).glob("*/"))
    return [str(child) for child in children if read_manifest(child)]


def _each_once(splits: Splits) -> list[Graph]:
    """Join the splits. A further test may repeat documents of the main one."""
    graphs: list[Graph] = []
    for split in splits.values():
        counted = {(graph.id, graph.text) for graph in graphs}
        graphs += [graph for graph in split if (graph.id, graph.text) not in counted]
    return graphs
