"""The options of the commands that start a server."""

from typing import Annotated

from spacy_argmine.cli._inputs import option

Host = Annotated[str, option("Server", "--host", "The address to listen on. It has no password.")]
Port = Annotated[int, option("Server", "--port", "0 takes a free one.", min=0, max=65535)]
AllowedHosts = Annotated[
    list[str] | None,
    option("Server", "--allow-host", "Another name to answer to. Repeatable.", metavar="NAME"),
]
