"""Getting hold of a corpus's verified files: from a local copy, or else by downloading."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_argmine._atomic import scratch_folder
from spacy_argmine.corpora._source import Files, Source, WrongDataError, verified_files
from spacy_argmine.errors import ArgmineError, InputError
from spacy_argmine.formats import Report

ASSETS = Path("assets")
# To connect, and to read. They are short, so that a machine without a network goes on.
_TIMEOUTS = 5, 30


class UnavailableError(ArgmineError):
    """A corpus that cannot be had. The message names the file, and where to put it."""


@contextmanager
def unpacked(source: Source, offline: bool, report: Report) -> Iterator[Path]:
    """Yield a temporary folder with the data files. Copies that were passed over are reported."""
    files = _obtain(source, offline, report)
    with scratch_called(source.name, report) as folder:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        yield folder


@contextmanager
def scratch_called(name: str, report: Report) -> Iterator[Path]:
    """Yield a temporary folder, which the notes and errors of this block call `name`."""
    start = len(report.notes)
    with scratch_folder() as folder:
        try:
            yield folder
        except InputError as error:
            path = str(error.path).replace(str(folder), name, 1)
            raise InputError(path, error.problem, error.remedy, error.line) from None
    report.notes[start:] = [
        note._replace(path=note.path.replace(str(folder), name, 1)) for note in report.notes[start:]
    ]


def _obtain(source: Source, offline: bool, report: Report) -> Files:
    offline |= os.environ.get("ARGMINE_OFFLINE", "").lower() not in ("", "0", "false", "no", "off")
    shared = os.environ.get("ARGMINE_ASSETS")
    folders = [Path(shared).expanduser(), ASSETS] if shared else [ASSETS]
    names = [f"{source.name}.tar.gz", *source.saved_as]
    # Some browsers unpack what they download.
    names += [name.removesuffix(".tar.gz").removesuffix(".zip") for name in names]
    target, faults = ASSETS / source.saved_as[0], []
    for path in filter(Path.exists, dict.fromkeys(f / name for f in folders for name in names)):
        try:
            return verified_files(source, path)
        except WrongDataError as error:
            report.add("skipped", f"copy that {error}", path)
            faults.append(f"{path} {error}, so it was not used.")
    if source.by_hand:
        faults.append("Its licence leaves the download to you.")
    elif target.exists():
        faults.append(f"Remove {target} to have it downloaded again.")
    elif offline:
        faults.append("Downloads are switched off.")
    else:
        try:
            _download(source.url, target)
            return verified_files(source, target)
        except OSError as error:
            faults.append(f"The download failed: {error}")
        except WrongDataError as error:
            target.unlink()  # Left in place, a proxy's error page would block every later try.
            faults.append(f"What the server sent {error}, so it was discarded.")
    places = " or ".join(map(str, folders))
    problem = f"{source.name} cannot be had: there is no good copy in {places}."
    remedy = f"Download {source.url}", f"and save it as {target.absolute()}"
    raise UnavailableError("\n  ".join([problem, *faults, *remedy]))


def _download(url: str, target: Path) -> None:
    import pooch

    pooch.get_logger().setLevel("WARNING")  # Or it asks for the hash of an archive, which may vary.
    downloader = pooch.HTTPDownloader(progressbar=True, chunk_size=2**16, timeout=_TIMEOUTS)
    pooch.retrieve(url, None, target.name, target.parent, downloader=downloader)
