"""Reading the documents of a summary, and telling answers from filler."""

from collections.abc import Sequence
from dataclasses import replace

from spacy_argmine import ready
from spacy_argmine._wording import counted
from spacy_argmine.analysis import NOT_ANALYSED
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import Notify, Texts, is_placeholder
from spacy_argmine.graph import DistinctIds, without_quotes
from spacy_argmine.keypoints._groups import find_column, natural_order, read_groups
from spacy_argmine.keypoints._models import MAKES, Models, map_of
from spacy_argmine.keypoints._summary import Document

# A short text is filler if it means one of these, in whatever words or language.
_NON_ANSWERS = (
    *("No comment", "Nothing to add", "Nothing", "None", "Nope", "Not really", "No suggestions"),
    *("Not applicable", "No opinion", "I don't know", "idk", "Not sure", "Can't think of anything"),
    *("See above", "See previous answer", "Same", "Ditto", "Test", "asdf", "Thank you"),
    "Thank you for the opportunity to comment",
)
# The multilingual models are weaker in English, so this share of other texts does not call them.
_STRAY = 0.01
_BARE = {"yes", "no", "ok", "okay"}
_FILLER_WORDS, _FILLER_COSINE, _FILLER_CHANCE = 10, 0.79, 0.5


def read_documents(texts: Texts, by: Sequence[str], keep: Sequence[str]) -> list[Document]:
    """Return every document under an id of its own, in their order. One that is unread says why."""
    read = [
        (replace(graph, id=graph.id or str(number)), place, problem)
        for number, (graph, place, problem) in enumerate(texts, 1)
    ]
    problems = [f"{place}: {problem}" for _, place, problem in read if problem]
    if len(problems) == len(read):
        raise ArgmineError(next(iter(problems), "The input holds no texts to summarize."))
    if problems:
        unread = counted(len(problems), "document")
        texts.notify(f"Left unmatched, as unreadable: {unread}. The first is {problems[0]}")
    # Documents that share an id are numbered by their text, and not by their place.
    read.sort(key=lambda entry: (entry[0].id, entry[0].text, repr(entry[0].meta)))
    graphs, distinct = [graph for graph, _, _ in read], DistinctIds()
    if repeats := len(graphs) - len({graph.id for graph in graphs}):
        texts.notify(f"{counted(repeats, 'document')} repeated an id, and got #2, #3 and so on.")
    names = {column: find_column(graphs, column) for column in (*by, *keep)}
    groups = {names[column]: read_groups(graphs, names[column]) for column in by}
    documents = [
        Document(
            distinct(str(graph.id)),
            graph.text,
            {name: graph.meta.get(name) for name in names.values()},
            {name: values[row] for name, values in groups.items()},
            NOT_ANALYSED + problem if problem else None,
            *(map_of(graph) if "relations" in graph.layers else ()),
        )
        for row, (graph, _, problem) in enumerate(read)
    ]
    return sorted(documents, key=lambda document: natural_order(document.id))


def by_language(
    documents: Sequence[Document], wordings: Sequence[str], pipeline: str | None, notify: Notify
) -> tuple[list[Document], bool]:
    """Set aside what the models cannot read, and say whether they are the multilingual ones."""
    own = {d.text: without_quotes(d.text) for d in documents if not d.note}
    foreign = [text for text in own if not ready.is_english(own[text])]
    problems = {text: ready.language_problem(own[text], ready.MULTILINGUAL) for text in foreign}
    multilingual = (
        list(problems.values()).count(None) > _STRAY * len(own)
        or not ready.is_english(". ".join(wordings))
        or bool(pipeline and ready.languages_of(pipeline) == ready.MULTILINGUAL)
    )
    stray = None if multilingual else "the text is not English. Add --pipeline multilingual."
    notes = {text: note for text, problem in problems.items() if (note := problem or stray)}
    if own and len(notes) == len(own):
        raise ArgmineError(f"Nothing can be summarized: {notes[foreign[0]]}")
    if unread := [notes[d.text] for d in documents if d.text in notes]:
        notify(f"Left unmatched: {counted(len(unread), 'document')}. In the first, {unread[0]}")
    noted = (
        replace(d, note=NOT_ANALYSED + notes[d.text]) if d.text in notes else d for d in documents
    )
    return list(noted), multilingual


def find_filler(documents: Sequence[Document], models: Models) -> list[str]:
    """Return the ids of the documents that give no answer."""
    own = {d.text: " ".join(without_quotes(d.text).split()) for d in documents if not d.note}
    hollow = {
        text
        for text in own.values()
        if is_placeholder(text)
        or text.strip(".! ").lower() in _BARE
        or len({letter for letter in text.lower() if letter.isalpha()}) < 2
    }
    short = sorted({t for t in own.values() if len(t.split()) <= _FILLER_WORDS} - hollow)
    if short:
        cosines = models.vectors(short) @ models.vectors(_NON_ANSWERS).T
        rows = zip(short, cosines, strict=True)
        asked = [(t, _NON_ANSWERS[row.argmax()]) for t, row in rows if row.max() >= _FILLER_COSINE]
        chances = models.relations(asked)[:, MAKES]
        hollow |= {t for (t, _), p in zip(asked, chances, strict=True) if p >= _FILLER_CHANCE}
    return [d.id for d in documents if not d.note and own[d.text] in hollow]
