"""Holds all that touches Textual's private parts, so that many apps can share one process.

Textual is pinned exactly. tests/remote/ssh/test_textual.py fails if an upgrade undoes any of this.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import textual.app
from rich.color import ColorSystem
from rich.console import Console
from textual._context import active_app
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.filter import Monochrome, NoColor
from textual.message import Message
from textual.strip import Strip

from dungeons_tui.remote.listener import start_tasks_lazily
from dungeons_tui.remote.terminal import Terminal


class IsolatedApp(App[None], inherit_bindings=False):
    """Keeps an app from reading the host's terminal and from writing to it."""

    def draw_for(self, terminal: Terminal) -> None:
        self.console = Console(
            color_system=terminal.depth,
            file=self.console.file,
            highlight=False,
            emoji=False,
            legacy_windows=False,
            force_terminal=True,
            safe_box=False,
            _environ={},
        )
        self.no_color = terminal.no_colour
        self._filters = [one for one in self._filters if not isinstance(one, Monochrome | NoColor)]
        self._filters += [Monochrome()] if terminal.no_colour else []

    def on_load(self) -> None:
        start_tasks_lazily()

    async def _dispatch_message(self, message: Message) -> None:
        try:
            await super()._dispatch_message(message)
        except SystemExit as error:  # asyncio would let it stop every seat
            raise RuntimeError("A seat tried to end the process.") from error

    def _handle_exception(self, error: Exception) -> None:
        self.exit(return_code=1)
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()


def forget_closed_apps() -> None:
    """Clear the caches that are keyed by `self`, and so keep a closed seat's widgets."""
    XTermParser._parse_extended_key.cache_clear()
    StylesCache.get_inner_outer.cache_clear()


def _render(strip: Strip, console: Console) -> str:
    """Render a strip in this seat's colours. Textual would reuse the first seat's escape codes."""
    system = console._color_system or ColorSystem.TRUECOLOR
    parts = []
    for text, style, _control in strip:
        codes = Strip.render_ansi(style, system) if style else ""
        parts.append(f"\x1b[{codes}m{text}\x1b[0m" if codes else text)
    return "".join(parts)


def _unless_isolated(
    redirect: Callable[[Any], AbstractContextManager[Any]],
) -> Callable[[Any], AbstractContextManager[Any]]:
    """Skip a redirection for guests: redirections must nest, and seats leave in any order."""
    return lambda to: nullcontext() if isinstance(active_app.get(), IsolatedApp) else redirect(to)


_parse_rules = Stylesheet._parse_rules
_parsed: LRUCache[object, list[RuleSet]] = LRUCache(128)


def _parse_once(sheet: Stylesheet, *source: Any, **options: Any) -> list[RuleSet]:
    """Share parsed styles between apps. Each would parse them twice, and hold up the table."""
    key = (source, *options.items(), *sheet._variables.items())
    if (rules := _parsed.get(key)) is None:
        _parsed[key] = rules = _parse_rules(sheet, *source, **options)
    return rules


Stylesheet._parse_rules = _parse_once  # type: ignore[method-assign, assignment]
Strip.render = _render  # type: ignore[method-assign, assignment]
for _name in ("redirect_stdout", "redirect_stderr"):
    setattr(textual.app, _name, _unless_isolated(getattr(textual.app, _name)))
