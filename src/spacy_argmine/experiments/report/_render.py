"""Tables as Markdown, LaTeX and CSV. Names from a user's grid stay text in each."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from spacy_argmine import _markup

_LATEX = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "±": r"$\pm$",
    # A row that starts with one of these would be read as an argument of the line break.
    "[": "{[}",
    "*": "{*}",
    **{character: f"\\{character}" for character in "&%$#_{}"},
}

Row = Mapping[str, Any]


class Table(NamedTuple):
    """A table whose first `labels` columns name a row. The others hold figures."""

    title: str
    note: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1


class Plot(NamedTuple):
    title: str
    png: bytes


class Content(NamedTuple):
    """A report. `files` has further files' text by the end of their names; `plots` is lazy."""

    lead: str
    tables: list[Table]
    files: Mapping[str, str]
    plots: Iterable[tuple[str, Plot]] = ()


def count_table(title: str, note: str, rows: Sequence[Row], labels: int = 1) -> Table:
    """Return a table of the rows' keys, with the value of each `paper_KEY` beside that of KEY."""

    def shown(value: Any) -> str:
        spec = ".3g" if isinstance(value, float) else "," if isinstance(value, int) else ""
        return "" if value is None else format(value, spec)

    keys = [key for key in _columns(rows) if not key.startswith("paper_")]
    lines = [[beside(shown(r.get(key)), r.get(f"paper_{key}")) for key in keys] for r in rows]
    return Table(title, note, [key.replace("_", " ") for key in keys], lines, labels)


def beside(ours: str, theirs: int | None) -> str:
    """Return our figure, with the paper's in brackets where it has one."""
    return ours if theirs is None else f"{ours} ({theirs:,})"


def as_markdown(title: str, lead: str, tables: Sequence[Table], plots: Mapping[str, Plot]) -> str:
    escaped = _markup.markdown_text
    parts = [f"# {escaped(title)}", escaped(lead)]
    for table in (table for table in tables if table.rows):
        parts += [f"## {escaped(table.title)}", escaped(table.note)]
        parts.append(_markup.markdown_table(table.header, table.rows, figures_from=table.labels))
    parts += ["## Plots"] * bool(plots)
    parts += [f"![{escaped(plot.title)}]({name})" for name, plot in plots.items()]
    return "\n\n".join(filter(None, parts)) + "\n"


def as_latex(title: str, lead: str, tables: Sequence[Table]) -> str:
    """Tables for `\\input`."""
    lines = [f"% {_latex(title)}. It needs booktabs.", f"% {_latex(lead)}"]
    for table in (table for table in tables if table.rows):
        columns = "l" * table.labels + "r" * (len(table.header) - table.labels)
        header, *rows = (" & ".join(map(_latex, r)) + r" \\" for r in (table.header, *table.rows))
        lines += ["", r"\begin{table*}", r"\centering\small", rf"\begin{{tabular}}{{{columns}}}"]
        lines += [r"\toprule", header, r"\midrule", *rows, r"\bottomrule", r"\end{tabular}"]
        lines += [rf"\caption{{{_latex(f'{table.title}. {table.note}')}}}", r"\end{table*}"]
    return "\n".join(lines) + "\n"


def as_csv(rows: Sequence[Row]) -> str:
    stream, columns = io.StringIO(), _columns(rows)
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_field, columns))
    writer.writerows([_field(row.get(column)) for column in columns] for row in rows)
    return stream.getvalue()


def _columns(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(key for row in rows for key in row))


def _field(value: Any) -> Any:
    return round(value, 4) if isinstance(value, float) else _markup.defused(value)


def _latex(text: str) -> str:
    return re.sub(".", lambda found: _LATEX.get(found[0], found[0]), " ".join(text.split()))
