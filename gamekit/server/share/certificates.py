"""Reads the certificate with which a class server speaks HTTPS."""

import ssl
from pathlib import Path
from typing import NoReturn

from gamekit.core import GameError


def read(certificate: Path | None, private_key: Path | None) -> ssl.SSLContext | None:
    """None if there is no certificate. The key may be in the certificate's own file."""
    if not certificate:
        if private_key:
            raise GameError("--private-key belongs to a certificate. Add --certificate FILE.")
        return None
    files = certificate.expanduser(), (private_key or certificate).expanduser()
    for file in files:
        try:
            file.open("rb").close()
        except OSError as error:
            raise GameError(f'"{file}" can\'t be read: {error.strerror}. Check it.') from None

    def refuse_password() -> NoReturn:
        raise GameError(
            f'"{files[1]}" is locked with a password. Make an open copy with: '
            f'openssl pkey -in "{files[1]}" -out open-key.pem'
        )

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(*files, password=refuse_password)
    except ssl.SSLError as error:
        raise GameError(_fault(error, *files)) from None
    return context


def _fault(error: ssl.SSLError, certificate: Path, key: Path) -> str:
    if error.reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
        return f'"{key}" is the key of another certificate. Give the one made for "{certificate}".'
    if b"BEGIN CERTIFICATE" not in certificate.read_bytes():
        return f'"{certificate}" is not a certificate. Give a PEM file, such as fullchain.pem.'
    if b"PRIVATE KEY" not in key.read_bytes():
        return f'"{key}" has no private key. Give one, such as privkey.pem, with --private-key.'
    return f'"{certificate}" or its key is damaged or too weak ({error.reason}). Get a new pair.'
