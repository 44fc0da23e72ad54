"""Whatever may cross a network is encrypted. The sockets here are all on loopback."""

import re
import socket
import ssl
import stat
from datetime import timedelta
from hashlib import sha256

import aiohttp
import pytest

from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import translator
from dungeons_tui.hosting.server_protocol import ALL_INTERFACES, LOOPBACK
from dungeons_tui.remote import listener
from dungeons_tui.remote.web import certificate
from dungeons_tui.remote.web.certificate import read_certificate, self_signed_certificate


@pytest.fixture
def binds(monkeypatch):
    """The addresses that the server asks for. It is given loopback in place of each."""
    asked = []

    def on_loopback(bind, port):
        asked.append(bind)
        return socket.create_server((LOOPBACK, port))

    monkeypatch.setattr(listener, "_bound", on_loopback)
    return asked


@pytest.fixture
def pem_files(tmp_path):
    """A certificate and its key, as an authority would hand them out."""
    key, start, rest = certificate._make_key_and_certificate().partition(b"-----BEGIN CERT")
    (tmp_path / "cert.pem").write_bytes(start + rest)
    (tmp_path / "key.pem").write_bytes(key)
    return tmp_path / "cert.pem", tmp_path / "key.pem"


async def assert_speaks_only_tls(visitors, fingerprint):
    with pytest.raises(aiohttp.ClientError):
        await visitors.get("/")
    visitors.scheme = "https"
    await visitors.join("Ann", ssl=aiohttp.Fingerprint(bytes.fromhex(fingerprint)))


async def test_by_default_it_is_on_loopback_and_beyond_that_speaks_only_tls(binds, serve_web):
    host, visitors = await serve_web()
    web = host.server.web
    assert (binds, web.url, web.fingerprint) == ([LOOPBACK] * 2, f"{visitors.origin}/", "")
    await host.server.listen(ALL_INTERFACES, host.server.port)
    assert binds[2:] == [ALL_INTERFACES] * 2
    assert web.url == f"https://{socket.gethostname()}:{web.port}/"
    await assert_speaks_only_tls(visitors, web.fingerprint)


async def test_the_end_of_a_tunnel_speaks_only_tls(serve_web):
    host, visitors = await serve_web()
    host.table.seating.revise(address="relay.example.org")
    assert host.table.join_link("Ann").startswith("https://relay.example.org:")
    await assert_speaks_only_tls(visitors, host.server.web.fingerprint)


async def test_behind_a_proxy_the_page_stays_on_loopback(binds, serve_web):
    host, _visitors = await serve_web(url="https://club.example.org/")
    await host.server.listen(ALL_INTERFACES, host.server.port)
    assert binds[2:] == [ALL_INTERFACES, LOOPBACK]


async def test_the_gms_own_certificate_is_used(serve_web, pem_files):
    host, visitors = await serve_web(tls_files=pem_files)
    assert host.server.web.fingerprint == ""
    digest = sha256(ssl.PEM_cert_to_DER_cert(pem_files[0].read_text())).hexdigest()
    await assert_speaks_only_tls(visitors, digest)


def test_a_wrong_file_is_named(pem_files, tmp_path):
    cert, key = pem_files
    for files, words in [
        ((key, key), "key.pem holds no certificate"),
        ((cert, cert), "cert.pem must hold this certificate's key"),
        ((cert, tmp_path / "gone.pem"), "Cannot read .*gone.pem"),
    ]:
        with pytest.raises(FileError) as refused:
            read_certificate(*files)
        assert re.search(words, translator("en")(refused.value.text))


def test_the_self_signed_certificate_is_private_and_kept_until_it_is_old(home, monkeypatch):
    first = self_signed_certificate().fingerprint
    assert stat.S_IMODE((home / "web_certificate.pem").stat().st_mode) == 0o600
    assert self_signed_certificate().fingerprint == first
    monkeypatch.setattr(certificate, "_RENEWED_BEFORE", timedelta(days=801))
    assert self_signed_certificate().fingerprint != first
