"""Remake screens.md, its pictures and the rulebook pages from the real app and its data."""

from __future__ import annotations

import asyncio
import os
import re
import tempfile
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, chdir
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from textual import events
from textual.pilot import Pilot

from dungeons_tui.campaign import opening
from dungeons_tui.content.language import translator
from dungeons_tui.content.rulebook import KINDS, heading, ruling
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.ui import keys
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.screens.hosted import lobby
from dungeons_tui.ui.screens.start import daily
from dungeons_tui.ui.toolkit.keys import Key
from dungeons_tui.ui.toolkit.page import Page
from scripts.screen_gallery import DAY, SHOTS, Shot, app_for

ROOT = Path(__file__).parent.parent
MADE = Localized(
    "`make screens` makes this page from the app and its data.",
    "Эту страницу собирает `make screens` из приложения и его данных.",
)
say = translator("en")

_CHARACTERS = {"space": " ", "colon": ":"}


@asynccontextmanager
async def opened(shot: Shot, size: tuple[int, int]) -> AsyncIterator[tuple[BaseApp, Pilot[None]]]:
    """Run the app in a folder of its own, and press a shot's keys."""
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        patch.dict(os.environ, DUNGEONS_HOME=folder, LANGUAGE="en"),
        patch.object(lobby, "Random", lambda: Random(1)),  # the newcomer's hero
        patch("secrets.randbelow", lambda _limit: 7),  # the lab's seed
        patch.object(opening, "secrets", SimpleNamespace(token_hex=lambda _size: "1")),  # a game's
        patch.object(daily, "today", lambda: f"{DAY:%Y-%m-%d}"),
    ):
        os.environ.pop("NO_COLOR", None)
        app = app_for(shot, Path(folder))
        async with app.run_test(size=size) as pilot:
            await settle(pilot)
            for key in shot.keys:
                app.post_message(events.Key(key, _CHARACTERS.get(key)))
                await settle(pilot)
            await app.workers.wait_for_complete()
            await settle(pilot)
            yield app, pilot


def photograph(app: BaseApp) -> tuple[str, Page]:
    """Return a picture of the app, and the page that it shows."""
    assert isinstance(app.screen, Page)
    return _self_contained(app.export_screenshot(title="Dungeons", simplify=True)), app.screen


async def visit(shot: Shot) -> tuple[str, Page]:
    async with opened(shot, shot.size) as (app, _pilot):
        return photograph(app)


async def settle(pilot: Pilot[None]) -> None:
    """Wait until no message is queued. Pilot waits by the clock, which a busy machine upsets."""
    for _round in ("handle", "lay out", "draw"):
        await pilot.pause(0)


def _self_contained(svg: str) -> str:
    """Strip a picture of its web font, and of the id that differs from run to run."""
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return re.sub(r"terminal-\d+", "terminal", svg)


def _key_table(listed: Iterable[Key]) -> Iterator[str]:
    yield from ("| Key | Does |", "|---|---|")
    yield from (f"| {key.shown} | {say(key.help)} |" for key in listed)
    yield ""


def _diagram(game: AnyGame) -> Iterator[str]:
    yield from (f"## Phases of {say(game.name)}", "", "```mermaid", "stateDiagram-v2")
    yield f"    [*] --> {next(iter(game.rules.machine)).__name__}"
    for phase, exits in game.rules.machine.items():
        for signal, to in exits.items():
            yield f"    {phase.__name__} --> {to.__name__}: {signal}"
        if phase.over:
            yield f"    {phase.__name__} --> [*]"
    yield from ("```", "")


def anchor(title: str) -> str:
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def picture_path(shot: Shot) -> Path:
    return ROOT / f"docs/screens/{shot.name}.svg"


def caption(page: Page) -> str:
    return "\n".join((say(page.ABOUT), "", *_key_table(page.KEYS)))


def screens_page(captions: Sequence[str]) -> str:
    """Write screens.md, with a caption for each shot. A repeated caption becomes a link."""
    lines = ["# Screens", "", say(MADE), "", "These keys work on every screen:", ""]
    lines += _key_table(keys.EVERYWHERE)
    first: dict[str, str] = {}
    for shot, text in zip(SHOTS, captions, strict=True):
        title = first.setdefault(text, shot.title)
        link = f"The keys are those of [{title}](#{anchor(title)}).\n"
        lines += [f"## {shot.title}", "", f"![{shot.title}](docs/screens/{shot.name}.svg)", ""]
        lines.append(text if title == shot.title else link)
    for game in GAMES:
        lines += _diagram(load_game(game))
    return "\n".join(lines)


def rulebook_page(game: AnyGame, language: str) -> str:
    tell = translator(language)
    lines, kind = [f"# {tell(game.name)}", "", tell(MADE), ""], ""
    for article in game.rulebook():
        if article.kind != kind:
            kind = article.kind
            lines += [f"## {tell(KINDS[kind])}", ""]
        lines += [f"### {tell(heading(article))} (`{article.id}`)", ""]
        lines += [line for text in article.paragraphs for line in (tell(text), "")]
        for first, result in article.table:
            lines.append(f"| {tell(first)} | {tell(result)} |")
            if not first:
                lines[-1:] = [*([""] if lines[-2] else []), lines[-1], "|---|---|"]
        lines += [""] if article.table else []
        lines += [f"- {tell(ruling(text))}" for text in article.rulings]
        lines += [""] if article.rulings else []
    return "\n".join(lines)


def rulebook_pages() -> dict[Path, str]:
    return {
        ROOT / f"docs/{game}{suffix}.md": rulebook_page(load_game(game), language)
        for game in GAMES
        for language, suffix in (("en", ""), ("ru", ".ru"))
    }


def main() -> None:
    files, captions = rulebook_pages(), []
    for shot in SHOTS:
        files[picture_path(shot)], page = asyncio.run(visit(shot))
        captions.append(caption(page))
    files[ROOT / "screens.md"] = screens_page(captions)
    for path in {*ROOT.glob("docs/screens/*.svg")} - files.keys():
        path.unlink()
    for path, text in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
