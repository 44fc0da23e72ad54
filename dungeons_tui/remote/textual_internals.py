"""All that touches Textual's private parts, so that many apps can share one process.

Textual is pinned exactly. tests/remote/ssh/test_textual.py fails if an upgrade undoes any of this.
"""

from __future__ import annotations

import asyncio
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

from dungeons_tui.remote.terminal import Terminal

__all__ = ["IsolatedApp", "forget_closed_apps", "start_tasks_lazily"]


class IsolatedApp(App[None], inherit_bindings=False):
    """An app that neither reads the host's terminal nor writes to it."""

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


def start_tasks_lazily() -> None:
    """From Python 3.12 each app makes the loop's tasks eager, and asyncssh's logins then hang."""
    asyncio.get_running_loop().set_task_factory(None)


def forget_closed_apps() -> None:
    """These caches are keyed by `self`, and so keep a closed seat's widgets."""
    XTermParser._parse_extended_key.cache_clear()
    StylesCache.get_inner_outer.cache_clear()


def _render(strip: Strip, console: Console) -> str:
    """Textual keeps the first escape codes made for a style or a strip, and seats share both."""
    system = console._color_system or ColorSystem.TRUECOLOR
    parts = []
    for text, style, _control in strip:
        codes = Strip.render_ansi(style, system) if style else ""
        parts.append(f"\x1b[{codes}m{text}\x1b[0m" if codes else text)
    return "".join(parts)


def _unless_isolated(
    redirect: Callable[[Any], AbstractContextManager[Any]],
) -> Callable[[Any], AbstractContextManager[Any]]:
    """Redirections must end in the reverse of their order, and seats leave in any."""
    return lambda to: nullcontext() if isinstance(active_app.get(), IsolatedApp) else redirect(to)


_parse_rules = Stylesheet._parse_rules
_parsed: LRUCache[object, list[RuleSet]] = LRUCache(128)


def _parse_once(sheet: Stylesheet, *source: Any, **options: Any) -> list[RuleSet]:
    """Each app would parse the same styles twice, and hold up the table while it did."""
    key = (source, *options.items(), *sheet._variables.items())
    if (rules := _parsed.get(key)) is None:
        _parsed[key] = rules = _parse_rules(sheet, *source, **options)
    return rules


Stylesheet._parse_rules = _parse_once  # type: ignore[method-assign, assignment]
Strip.render = _render  # type: ignore[method-assign, assignment]
for _name in ("redirect_stdout", "redirect_stderr"):
    setattr(textual.app, _name, _unless_isolated(getattr(textual.app, _name)))
