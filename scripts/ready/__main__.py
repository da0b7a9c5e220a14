"""Train the ready models again, in place of those in src/spacy_argmine/ready/.

    python -m scripts.ready                        # all of them
    python -m scripts.ready pair --scores FOLDER   # or some

Each stage is kept under training/ready/, and a later run goes on from there. Delete a stage's
folder to train it again.
"""

import argparse
from pathlib import Path

from scripts.ready import maps, pairs
from spacy_argmine.errors import ArgmineError
from spacy_argmine.models import activate_gpu

NAMES = (*pairs.NAMES, *maps.NAMES)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}")
    parser.add_argument("--gpu-id", default="auto", help="a GPU's number, or -1 for the CPU")
    parser.add_argument(
        "--scores",
        type=Path,
        metavar="FOLDER",
        help="the teachers' saved scores and maps.jsonl.xz, in place of stages that want a GPU",
    )
    parser.add_argument(
        "--rehearse",
        metavar="ENCODER",
        help="run each stage on a few rows with this encoder, under training/rehearsal/, "
        "and leave the package alone",
    )
    options = parser.parse_args(arguments)
    if unknown := sorted(set(options.names) - set(NAMES)):
        parser.error(f"{', '.join(unknown)} is not among {', '.join(NAMES)}")
    work = Path("training", "rehearsal" if options.rehearse else "ready")
    recipe = pairs.Recipe(work, options.scores, options.rehearse)
    try:
        activate_gpu(options.gpu_id, print)
        for name in options.names or NAMES:
            if name in pairs.NAMES:
                recipe.build(name)
            else:
                maps.build(name, recipe)
    except ArgmineError as error:
        raise SystemExit(str(error)) from error


if __name__ == "__main__":
    main()
