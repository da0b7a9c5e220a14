"""`python -m spacy_argmine`, which is how project.yml calls the `argmine` command."""

import re
import sys

from spacy_argmine.cli import main

if __name__ == "__main__":
    if sys.platform == "win32":
        # There, spaCy passes a project's arguments on with their quotes.
        sys.argv[1:] = [re.sub(r"""^(["'])(.*)\1$""", r"\2", word) for word in sys.argv[1:]]
    main()
