"""Getting hold of a corpus's verified files: from a local copy, or else by downloading."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spacy_argmine.corpora._scratch import scratch_called
from spacy_argmine.corpora._source import Files, Source, WrongDataError, verified_files
from spacy_argmine.errors import ArgmineError
from spacy_argmine.formats import Report

ASSETS = Path("assets")
# To connect, and to read. They are short, so that a machine without a network goes on.
_TIMEOUTS = 5, 30


class UnavailableError(ArgmineError):
    """A corpus that cannot be had. The message names the file, and where to put it."""


@contextmanager
def unpacked(source: Source, offline: bool, report: Report) -> Iterator[Path]:
    """Yield a temporary folder with the data files. Copies that were passed over are reported."""
    offline |= os.environ.get("ARGMINE_OFFLINE", "").lower() not in ("", "0", "false", "no", "off")
    files = _obtain(source, offline, report)
    with scratch_called(source.name, report) as folder:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        yield folder


def _obtain(source: Source, offline: bool, report: Report) -> Files:
    shared = os.environ.get("ARGMINE_ASSETS")
    folders = [Path(shared).expanduser(), ASSETS] if shared else [ASSETS]
    target = ASSETS / source.saved_as[0]
    bad_copies: dict[Path, str] = {}
    files = _first_good_copy(source, folders, bad_copies)
    faults = [f"{path} {fault}, so it was not used." for path, fault in bad_copies.items()]
    if files is None:
        if source.by_hand:
            faults.append("Its licence leaves the download to you.")
        elif target.exists():
            faults.append(f"Remove {target} to have it downloaded again.")
        elif offline:
            faults.append("Downloads are switched off.")
        else:
            files = _downloaded(source, target, faults)
    if files is None:
        places = " or ".join(map(str, folders))
        problem = f"{source.name} cannot be had: there is no good copy in {places}."
        remedy = [f"Download {source.url}", f"and save it as {target.absolute()}"]
        raise UnavailableError("\n  ".join([problem, *faults, *remedy]))
    for path, fault in bad_copies.items():
        report.add("skipped", f"copy that {fault}", path)
    return files


def _first_good_copy(source: Source, folders: list[Path], bad: dict[Path, str]) -> Files | None:
    archives = [f"{source.name}.tar.gz", *source.saved_as]
    # Some browsers unpack what they download.
    names = [*archives, *(name.removesuffix(".tar.gz").removesuffix(".zip") for name in archives)]
    for path in dict.fromkeys(folder / name for folder in folders for name in names):
        if path.exists():
            try:
                return verified_files(source, path)
            except WrongDataError as error:
                bad[path] = str(error)
    return None


def _downloaded(source: Source, target: Path, faults: list[str]) -> Files | None:
    import pooch

    pooch.get_logger().setLevel("WARNING")  # Or it asks for the hash of an archive, which may vary.
    downloader = pooch.HTTPDownloader(progressbar=True, chunk_size=2**16, timeout=_TIMEOUTS)
    try:
        pooch.retrieve(source.url, None, target.name, target.parent, downloader=downloader)
        return verified_files(source, target)
    except OSError as error:
        faults.append(f"The download failed: {error}")
    except WrongDataError as error:
        # Left in place, a proxy's error page would block every later try.
        target.unlink()
        faults.append(f"What the server sent {error}, so it was discarded.")
    return None
