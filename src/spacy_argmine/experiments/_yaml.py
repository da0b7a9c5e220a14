"""YAML as people write it, with the line of each setting."""

import re
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Any

import yaml

from spacy_argmine.errors import InputError


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        """PyYAML would silently keep the last of two rows with one name."""
        seen = set()
        for key in (key for key, _ in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                problem = f"{key.value!r} is there twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)


# YAML 1.1 reads a learning rate such as 1e-5 as text.
_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^[-+]?\d+\.?\d*[eE][-+]?\d+$"), list("-+0123456789")
)


def read_yaml(path: Path) -> tuple[Any, yaml.Node | None]:
    """The data, and the tree that `line_of` takes."""
    content = path.read_bytes()
    try:
        return yaml.load(content, _Loader), yaml.compose(content, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark and error.problem_mark.line + 1
        remedy = 'Indent with spaces, name each row once, and quote keys such as "@samplers".'
        raise InputError(path, f"this is not valid YAML: {error.problem}", remedy, line) from error
    except yaml.YAMLError as error:
        raise InputError(path, "this is not text in UTF-8", "Save it as UTF-8.") from error


def line_of(tree: yaml.Node | None, keys: Iterable[str | int]) -> int | None:
    """The line of the setting at this path, or of as much of the path as is there."""
    line = None
    for wanted in keys:
        entries = tree.value if isinstance(tree, yaml.MappingNode) else []
        if not (found := [(key, value) for key, value in entries if key.value == str(wanted)]):
            break
        line, tree = found[0][0].start_mark.line + 1, found[0][1]
    return line
