"""Provides the certificate for the web server's TLS: the GM's own, or a self-signed one."""

from __future__ import annotations

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from attrs import frozen
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from dungeons_tui.content.files import FileError, exists
from dungeons_tui.engine.text import _
from dungeons_tui.remote.key_files import read_key_file
from dungeons_tui.storage import paths
from dungeons_tui.storage.atomic_write import replace_file
from dungeons_tui.storage.lock import locked

_VALID_FOR = timedelta(days=800)  # Apple's systems refuse more than 825
_RENEWED_BEFORE = timedelta(days=30)


@frozen
class Certificate:
    """Represents a certificate that is ready to serve with."""

    context: ssl.SSLContext
    fingerprint: str  # SHA-256, as a browser shows it


def read_certificate(path: Path, key_path: Path) -> Certificate:
    """Load a certificate and its key from PEM files."""
    try:
        first = _first_in(path)
    except ValueError as error:
        raise FileError(_("{path} holds no certificate in PEM format.", path=str(path))) from error
    read_key_file(key_path)  # to name the cause if it cannot be read
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(path, key_path, password="")  # or OpenSSL would ask at the terminal
    except OSError as error:
        raise FileError(
            _(
                "{path} must hold this certificate's key, in PEM format and with no passphrase.",
                path=str(key_path),
            )
        ) from error
    return Certificate(context, first.fingerprint(hashes.SHA256()).hex())


def self_signed_certificate() -> Certificate:
    """Return this machine's own certificate. It is kept, since friends' browsers remember it."""
    path = paths.config_folder() / "web_certificate.pem"
    with locked(path, wait=10):  # so that tables which open at the same moment agree on it
        if not _is_current(path):
            replace_file(path, _make_key_and_certificate(), private=True)
        with suppress(OSError):  # a copy from a backup may have lost its mode
            path.chmod(0o600)
        return read_certificate(path, path)


def _first_in(path: Path) -> x509.Certificate:
    return x509.load_pem_x509_certificates(read_key_file(path).encode())[0]


def _is_current(path: Path) -> bool:
    with suppress(ValueError):
        soon = datetime.now(UTC) + _RENEWED_BEFORE
        return exists(path) and _first_in(path).not_valid_after_utc > soon
    return False


def _make_key_and_certificate() -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Dungeons")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))  # a friend's clock may be behind
        .not_valid_after(now + _VALID_FOR)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return private + certificate.public_bytes(pem)
