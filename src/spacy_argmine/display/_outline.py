"""A document's separate arguments, its thesis and its claims."""

from typing import NamedTuple

from spacy_argmine.display._scene import Scene, Statement


class Entry(NamedTuple):
    """A conclusion with the number of statements in its argument, or a claim inside one (0)."""

    statement: Statement
    size: int


def outline(scene: Scene) -> list[Entry]:
    """List the thesis, and then every conclusion and claim in text order."""
    sizes = _argument_sizes(scene)
    listed = (s for s in scene.statements.values() if s.key in sizes or s.acts_as_claim)
    entries = [Entry(s, sizes.get(s.key, 0)) for s in sorted(listed, key=lambda s: not s.is_thesis)]
    # A thesis that is only stated again is no argument of its own.
    return [
        Entry(s, 0 if number and s.is_thesis and size == 1 else size)
        for number, (s, size) in enumerate(entries)
    ]


def gist(scene: Scene) -> tuple[str, list[Statement]]:
    """Say what a document concludes: a heading, and the statements that it stands for.

    The most discussed statement may be the one that the text argues against. So a main conclusion
    is named only if it is the only one, covers most of the text and is not merely attacked.
    """
    entries = outline(scene)
    if theses := [entry.statement for entry in entries if entry.statement.is_thesis]:
        return "Thesis", theses
    conclusions = [entry for entry in entries if entry.size]
    if len(conclusions) != 1:
        heading = f"{len(conclusions):,} separate arguments" if conclusions else "No conclusion"
        return heading, [entry.statement for entry in conclusions]
    [(only, size)] = conclusions
    if {arrow.kind for arrow in scene.incoming[only.key]} == {"attack"}:
        return "Disputed", [only]
    is_main = 2 * size >= len(scene.statements) and not scene.outgoing[only.key]
    return "Main conclusion" if is_main else "One argument", [only]


def _argument_sizes(scene: Scene) -> dict[str, int]:
    """Count the statements under each conclusion. One that serves two counts for the first."""
    starts = [k for k, s in scene.statements.items() if s.is_claim or scene.incoming[k]]
    sizes, seen = {}, set()
    for key in sorted(starts, key=lambda key: bool(scene.outgoing[key])):
        if key in seen:
            continue
        pending, members = [top := scene.conclusion_of(key)], 0
        while pending:
            if (key := pending.pop()) not in seen:
                seen.add(key)
                members += key in scene.statements
                pending += scene.arrows[key].sources if key in scene.arrows else ()
                pending += (arrow.key for arrow in scene.incoming[key])
        sizes[top] = members
    return sizes
