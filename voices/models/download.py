"""Fetches one file: resumed where it broke off, and checked before it gets its name."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

import requests

from voices.models import layouts
from voices.models.catalogue import File, StoreError

_CONNECT_SECONDS = 5
#: A mirror may fetch a whole file before it sends the first byte.
_READ_SECONDS = 120
_RESUMPTIONS = 5
_CHUNK = 1 << 16


def download(file: File, folder: Path, limit: int, progress: Callable[[int], None]) -> None:
    """Put `file`, of at most `limit` bytes, in `folder`. `progress` is told how many bytes are there."""
    target = folder / file.name
    if target.exists() and _is_intact(target, file.digest):
        progress(target.stat().st_size)
        return
    causes = []
    for url in file.urls:
        host = urlsplit(url).hostname
        # Two sources may not hold the same bytes, so each has a part of its own.
        part = folder / f"{file.name}.{hashlib.sha256(url.encode()).hexdigest()[:8]}.part"
        try:
            _complete(url, part, limit, progress)
        except requests.HTTPError as error:
            causes.append(f"{host} refused it ({error.response.status_code})")
        except requests.exceptions.SSLError:
            causes.append(f"the certificate of {host} was not accepted (is this machine's clock right?)")
        except requests.RequestException:
            broke_off = f"the download from {host} broke off, and will resume there next time"
            causes.append(broke_off if _size(part) else f"{host} cannot be reached")
        else:
            if _size(part) <= limit and _is_intact(part, file.digest):
                part.replace(target)
                return
            part.unlink()
            causes.append(f"what {host} sent is not the expected {file.name}")
    raise StoreError("; ".join(causes))


def _complete(url: str, part: Path, limit: int, progress: Callable[[int], None]) -> None:
    """Try again only while each try gets further, so that a dead source fails at once."""
    for left in reversed(range(_RESUMPTIONS)):
        before = _size(part)
        try:
            return _extend(url, part, limit, progress)
        except requests.RequestException:
            if not left or _size(part) <= before:
                raise
    return None


def _extend(url: str, part: Path, limit: int, progress: Callable[[int], None]) -> None:
    have = _size(part)
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    with requests.get(url, headers=headers, stream=True, timeout=(_CONNECT_SECONDS, _READ_SECONDS)) as reply:
        if have and reply.status_code == requests.codes.range_not_satisfiable:
            return
        reply.raise_for_status()
        with part.open("ab" if reply.status_code == requests.codes.partial_content else "wb") as out:
            for chunk in reply.iter_content(_CHUNK):
                out.write(chunk)
                progress(out.tell())
                if out.tell() > limit:
                    return


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _is_intact(path: Path, digest: str | None) -> bool:
    if digest is None:
        return layouts.are_piper_settings(path)
    algorithm, expected = digest.split(":")
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest() == expected
