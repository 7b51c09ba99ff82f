"""Python for the browser: Pyodide's own build, fetched once, checked, and kept in the user's cache.

`python -m gamekit.player.runtime` fetches it ahead of time.
"""

import hashlib
import http.client
import os
import re
import sys
import urllib.request
from base64 import b64encode
from pathlib import Path
from urllib.parse import unquote, urlsplit

import platformdirs

from gamekit.core import GameError
from gamekit.parts.files import MB, read_bytes, write_own

VERSION = "314.0.8"
SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
FILE_NAME = f"pyodide-{VERSION}.tgz"
SETTING = "GAMEKIT_PYODIDE"
"""The tarball's path or address, or the address of an npm registry that has it."""
MISSING_IN_CLASS = (
    "Action games will run on this computer, and students' code only once you approve it: to run "
    "both in browsers, run python -m gamekit.player.runtime and start gamekit again."
)
_PUBLIC_REGISTRY = "https://registry.npmjs.org/"
_MAX_BYTES = 20 * MB
_PATIENCE = 20  # seconds of silence


def cache_file() -> Path:
    folder = os.environ.get("GAMEKIT_CACHE") or platformdirs.user_cache_dir("gamekit", False)
    return Path(folder).expanduser() / FILE_NAME


def cached() -> bytes | None:
    """The tarball, if it is here already and whole. Nothing is fetched."""
    try:
        data = cache_file().read_bytes()
    except OSError:
        return None
    return data if _is_pinned(data) else None


def runtime() -> bytes:
    """The tarball, which is fetched if it is not here yet."""
    if data := cached():
        return data
    place = source()
    try:
        data = _fetch(place) if _is_address(place) else read_bytes(place, _MAX_BYTES)
    except (OSError, ValueError, http.client.HTTPException, GameError) as error:
        raise _lacking(place, f"could not be had ({getattr(error, 'reason', error)})") from None
    if not _is_pinned(data):
        raise _lacking(place, "is not the file that was expected")
    try:
        write_own(cache_file(), data)
    except GameError as error:
        print(f"Note: the runtime will be fetched again next time. {error}", file=sys.stderr)
    return data


def source() -> str:
    place = os.environ.get(SETTING, "").strip() or _registry()
    if _is_address(place) and not place.endswith(".tgz"):
        return f"{place.rstrip('/')}/pyodide/-/{FILE_NAME}"
    return place


def _registry() -> str:
    """The one that npm would use. Few users have npm, so its settings are read without it."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    if chosen := settings.get("npm_config_registry"):
        return chosen
    for file in (settings.get("npm_config_userconfig"), "~/.npmrc", "/etc/npmrc"):
        try:
            text = Path(file or "").expanduser().read_text("utf-8-sig", "replace")
        except (OSError, RuntimeError):
            continue
        if found := re.findall(r"""(?m)^\s*registry\s*=\s*["']?(https?://[^\s"']+)""", text):
            return os.path.expandvars(str(found[-1]))
    return settings.get("corepack_npm_registry") or _PUBLIC_REGISTRY


def _is_address(place: str) -> bool:
    return place.startswith(("https://", "http://"))


def _fetch(address: str) -> bytes:
    """Proxies and certificates come from the usual environment variables."""
    request, parts = urllib.request.Request(_without_login(address)), urlsplit(address)
    if parts.username:
        login = unquote(f"{parts.username}:{parts.password or ''}").encode()
        request.add_unredirected_header("Authorization", f"Basic {b64encode(login).decode()}")
    with urllib.request.urlopen(request, timeout=_PATIENCE) as reply:
        return bytes(reply.read(_MAX_BYTES))


def _without_login(place: str) -> str:
    return re.sub(r"//[^/]*@", "//", place, count=1)


def _is_pinned(data: bytes) -> bool:
    return b64encode(hashlib.sha512(data).digest()).decode() == SHA512


def _lacking(place: str, problem: str) -> GameError:
    return GameError(
        f"Games in the browser need Pyodide (6.5 MB), and {_without_login(place)} {problem}: "
        f"go online and try again, or get {FILE_NAME} from npm and set {SETTING} to its path."
    )


if __name__ == "__main__":
    try:
        runtime()
    except GameError as lack:
        sys.exit(str(lack))
