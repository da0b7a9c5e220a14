"""The argument as an indented tree for the terminal."""

from collections import deque
from collections.abc import Iterator

from spacy_argmine.display._branches import Branch, lines_of, wrapped
from spacy_argmine.display._scene import Arrow, Scene, Statement, scene_of
from spacy_argmine.display._text import opening
from spacy_argmine.graph import Graph

_MAX_DEPTH = 10  # A deeper branch starts again at the margin.
_SIGNS = {"support": "+", "attack": "-", "other": "~"}


def to_tree(graph: Graph, *, width: int | None = None) -> str:
    """Return the graph as plain text: each conclusion, with its reasons and objections below it.

    Args:
        graph: The document.
        width: The columns to wrap lines to. By default they are not wrapped.
    """
    scene = scene_of(graph)
    blocks = ["\n".join(lines_of(root, width)) for root in _Forest(scene).roots()]
    if scene.unlinked:
        lines = ["Not linked:"] if blocks else []
        for statement in scene.unlinked:
            lines += lines_of(Branch(_statement(scene, statement), []), width)
        blocks.append("\n".join(lines))
    if scene.remark:
        blocks.append("\n".join(wrapped(scene.remark, width)))
    return "\n\n".join(blocks)


class _Forest:
    """Unfolds a graph into trees in which each statement is expanded once."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.seen: set[str] = set()
        self.postponed: deque[str] = deque()

    def roots(self) -> Iterator[Branch]:
        scene = self.scene
        conclusions = [k for k in scene.statements if scene.incoming[k] and not scene.outgoing[k]]
        for key in (*conclusions, *scene.arrows):
            while key not in self.seen:
                self.postponed.append(scene.conclusion_of(key))
                while self.postponed:
                    yield self._expand(self.postponed.popleft(), ())

    def _expand(self, key: str, above: tuple[str, ...]) -> Branch:
        self.seen.add(key)
        if key in self.scene.arrows:
            return self._arrow(self.scene.arrows[key], above)
        text = _statement(self.scene, self.scene.statements[key])
        return self._with_replies(Branch(text, []), key, above)

    def _arrow(self, arrow: Arrow, above: tuple[str, ...]) -> Branch:
        head = f"{_SIGNS[arrow.kind]} {_scored(self.scene.role(arrow), arrow.score)}"
        sources = [self._source(key, (*above, arrow.key)) for key in arrow.sources]
        if len(sources) == 1:
            branch = Branch(f"{head}: {sources[0].text}", sources[0].children)
        else:
            linked = [Branch(f"& {source.text}", source.children) for source in sources]
            branch = Branch(f"{head}, from these together:", linked)
        return self._with_replies(branch, arrow.key, above)

    def _source(self, key: str, above: tuple[str, ...]) -> Branch:
        if key in self.scene.arrows:
            return Branch(f"the link {self.scene.route(self.scene.arrows[key])}", [])
        if key not in self.seen:
            return self._expand(key, above)
        where = "circular, see above" if key in above else "see above"
        return Branch(f"[{key}] {opening(self.scene.statements[key].text, 40)} ({where})", [])

    def _with_replies(self, branch: Branch, key: str, above: tuple[str, ...]) -> Branch:
        for arrow in self.scene.incoming[key]:
            if arrow.key in self.seen:
                continue
            # Statements and arrows alternate on the way down, two to a level.
            if len(above) >= 2 * _MAX_DEPTH:
                self.postponed.append(key if key in self.scene.statements else arrow.key)
                if key in self.scene.statements:
                    return Branch(branch.text, [Branch("… continued below", [])])
            else:
                branch.children.append(self._expand(arrow.key, (*above, key)))
        return branch


def _statement(scene: Scene, statement: Statement) -> str:
    details = [_scored(statement.type_name, statement.score), *scene.remarks_on(statement)]
    speaker = f"{statement.speaker}: " if statement.speaker else ""
    return f"[{statement.key}] {speaker}{statement.text} ({', '.join(details)})"


def _scored(name: str, score: float | None) -> str:
    return name if score is None else f"{name} {score:.2f}"
