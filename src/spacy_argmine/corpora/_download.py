"""Fetching one file. One try with short timeouts, so that a machine without a network goes on."""

import time
from pathlib import Path
from urllib.parse import urlsplit

import requests
from tqdm import tqdm

from spacy_argmine._atomic import atomic_path
from spacy_argmine.errors import ArgmineError

CONNECT_SECONDS = 5.0
READ_SECONDS = 30.0
MAX_BYTES = 4 * 2**30
PAUSE_SECONDS = 60.0

# Most corpora come from one host, and waiting for it once is enough.
_paused_until: dict[str, float] = {}


class DownloadError(ArgmineError):
    """A download that failed. The message is the cause, in a few words."""


def download(url: str, target: Path) -> None:
    """Save `url` as `target`, with a progress bar. A failure leaves no partial file."""
    host = urlsplit(url).netloc
    if host in _paused_until and time.monotonic() < _paused_until[host]:
        raise DownloadError("the server did not answer a moment ago, and was not asked again")
    try:
        with requests.get(url, stream=True, timeout=(CONNECT_SECONDS, READ_SECONDS)) as response:
            if not response.ok:
                raise DownloadError(f"the server answered {response.status_code}")
            with atomic_path(target) as draft:
                _save(response, draft)
    except requests.Timeout as error:
        _paused_until[host] = time.monotonic() + PAUSE_SECONDS
        raise DownloadError("the server did not answer in time") from error
    except requests.exceptions.SSLError as error:
        raise DownloadError("no secure connection to the server could be made") from error
    except requests.RequestException as error:
        raise DownloadError("the connection failed or broke off") from error


def _save(response: requests.Response, path: Path) -> None:
    length = response.headers.get("Content-Length", "")
    total = int(length) if length.isdecimal() else None
    progress = tqdm(desc="Downloading", total=total, unit="B", unit_scale=True, leave=False)
    with progress, path.open("wb") as file:
        for chunk in response.iter_content(2**16):
            progress.update(file.write(chunk))
            if file.tell() > MAX_BYTES:
                raise DownloadError(f"the file is larger than {MAX_BYTES:,} bytes")
