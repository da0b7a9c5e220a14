"""Score the discourse segmenter and the sentencizer against the units of a microtext corpus."""

import argparse
from pathlib import Path

import spacy
import srsly
from spacy.scorer import PRFScore
from spacy.tokens import Doc

from spacy_argmine._atomic import atomic_path
from spacy_argmine.corpora import load

BASELINE, SEGMENTER = "argmine_sentencizer", "argmine_discourse_segmenter"


def boundaries(doc: Doc, starts: list[int]) -> set[int]:
    """Each start as its first letter or digit, so it is moot which side a dash or quote is on."""
    text = doc.text
    firsts = [
        next((i for i in range(s, len(text)) if text[i].isalnum()), None) for s in [0, *starts]
    ]
    return {i for i in firsts if i is not None} - {firsts[0]}


def score(corpus: str) -> dict:
    graphs = [graph for split in load(corpus).splits.values() for graph in split]
    nlp = spacy.blank("en")
    pipes = {name: nlp.create_pipe(name) for name in (BASELINE, SEGMENTER)}
    totals = {name: {"all": PRFScore(), "internal": PRFScore()} for name in pipes}
    for graph in graphs:
        docs = {name: pipe(nlp(graph.text)) for name, pipe in pipes.items()}
        found = {n: boundaries(d, [s.start_char for s in d.sents]) for n, d in docs.items()}
        starts = [start for p in graph.propositions for start, _ in p.fragments]
        gold, sentences = boundaries(docs[BASELINE], starts), found[BASELINE]
        for name, total in totals.items():
            total["all"].score_set(found[name], gold)
            total["internal"].score_set(found[name] - sentences, gold - sentences)
    scores = {
        name: {scope: summary(prf) for scope, prf in total.items()}
        for name, total in totals.items()
    }
    return {"corpus": corpus, "documents": len(graphs), "scores": scores}


def summary(prf: PRFScore) -> dict:
    rates = {key: round(value, 4) for key, value in prf.to_dict().items()}
    return {**rates, "tp": prf.tp, "fp": prf.fp, "fn": prf.fn}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="mtc, or mtc2 while working on the rules")
    parser.add_argument("-o", "--output", type=Path, help="a JSON file for the scores")
    args = parser.parse_args()
    result = score(args.corpus)
    for name, scopes in result["scores"].items():
        for scope, s in scopes.items():
            print(f"{name:28} {scope:9} P {s['p']:6.1%}  R {s['r']:6.1%}  F1 {s['f']:6.1%}")
    if args.output:
        with atomic_path(args.output) as draft:
            srsly.write_json(draft, result)


if __name__ == "__main__":
    main()
