"""Holds what the web server sends to anybody who asks: two pages, their scripts and styles."""

from __future__ import annotations

import html
import re
from functools import cache
from pathlib import Path
from string import Template

import textual_serve
from aiohttp import web

from dungeons_tui.content.language import LANGUAGES, system_language, translator
from dungeons_tui.engine.text import _
from dungeons_tui.remote.limits import Limits

_OURS = Path(__file__).with_name("static")
_TEXTUAL_SERVE = Path(textual_serve.__file__).with_name("static")
_PAGES = {"/": "screen.html", "/lines": "lines.html"}
_FILES = {
    f"/static/{file.name}": file
    for file in (
        _TEXTUAL_SERVE / "js/textual.js",
        _TEXTUAL_SERVE / "css/xterm.css",
        *(_OURS / name for name in ("page.css", "seat.js", "screen.js", "terminal.js", "lines.js")),
    )
}
_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
# The hashes of the <style> that textual.js adds, and of the same before it is filled.
_ADDED_STYLE = "sha256-03EiY9OLVCaCQVNKUgCYxdI11BJ8pKsqSKUlTlszVsE="
_EMPTY_STYLE = "sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU="

HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self'; style-src 'self' '{_ADDED_STYLE}' "
        f"'{_EMPTY_STYLE}'; connect-src 'self'; img-src data:; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Permissions-Policy": "clipboard-read=()",  # a terminal can be asked for the clipboard
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Server": "Dungeons",
}

_TEXTS = {
    "connecting": _("Connecting…"),
    "reconnecting": _("The connection is lost. Reconnecting…"),
    "no_token": _("This link is cut short. Ask the GM to send it again."),
    "not_secure": _("This address is not encrypted, so your invite was not sent. Use https."),
    "no_script": _("This page needs JavaScript."),
    "join_again": _("Join again"),
    "your_move": _("Your move"),
    "to_lines": _("Line mode, for screen readers"),
    "to_screen": _("Full-screen mode"),
    "terminal": _("The game. With a screen reader, follow the link to line mode on this page."),
    "keys": _("Keys"),
    "keyboard": _("Keyboard"),
    "left": _("Left arrow"),
    "up": _("Up arrow"),
    "down": _("Down arrow"),
    "right": _("Right arrow"),
    "log": _("The game so far"),
    "command": _("A number or a command"),
}


def language_of(request: web.BaseRequest) -> str:
    """Return the first of our languages that the browser asks for, or "" if there is none."""
    wanted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    return next((name for name in wanted if name in LANGUAGES), "")


def public_file(request: web.BaseRequest, limits: Limits) -> web.StreamResponse | None:
    """Return the page or the file at the request's path, if there is one."""
    if name := _PAGES.get(request.path):
        page = _page(name, language_of(request) or system_language(), limits)
        return web.Response(text=page, content_type="text/html")
    if file := _FILES.get(request.path):
        return web.FileResponse(file, headers={"Content-Type": _TYPES[file.suffix]})
    return None


@cache
def _page(name: str, language: str, limits: Limits) -> str:
    say = translator(language)
    return Template((_OURS / name).read_text(encoding="utf-8")).substitute(
        {key: html.escape(say(text)) for key, text in _TEXTS.items()},
        language=language,
        columns=limits.columns,
        rows=limits.rows,
        paste=limits.paste,
    )
