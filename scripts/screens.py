"""Remake screens.md, its pictures and the rulebook pages from the real app and its data."""

from __future__ import annotations

import asyncio
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from dungeons_tui.content.language import translator
from dungeons_tui.content.rulebook import KINDS, heading, ruling
from dungeons_tui.engine.game import AnyGame
from dungeons_tui.engine.text import Words
from dungeons_tui.games import GAMES, load_game
from dungeons_tui.ui import keys
from dungeons_tui.ui.keys import Key
from dungeons_tui.ui.screens.page import Page
from scripts.gallery import SHOTS, Shot, app_for

ROOT = Path(__file__).parent.parent
MADE = Words(
    "`make screens` makes this page from the app and its data.",
    "Эту страницу собирает `make screens` из приложения и его данных.",
)
say = translator("en")


async def _visit(shot: Shot) -> tuple[str, type[Page]]:
    with tempfile.TemporaryDirectory() as folder:
        app = app_for(shot, Path(folder), os.environ.__setitem__)
        async with app.run_test(size=shot.size) as pilot:
            await pilot.press(*shot.keys)
            await pilot.pause()
            assert isinstance(app.screen, Page)
            picture = app.export_screenshot(title="Dungeons", simplify=True)
            return _self_contained(picture), type(app.screen)


def _self_contained(svg: str) -> str:
    """Without the web font, and without the id that differs from run to run."""
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return re.sub(r"terminal-\d+", "terminal", svg)


def _key_table(listed: Iterable[Key]) -> Iterator[str]:
    yield from ("| Key | Does |", "|---|---|")
    yield from (f"| {key.shown} | {say(key.help)} |" for key in listed)
    yield ""


def _diagram(game: AnyGame) -> Iterator[str]:
    yield from (f"## Phases of {say(game.name)}", "", "```mermaid", "stateDiagram-v2")
    yield f"    [*] --> {next(iter(game.machine)).__name__}"
    for phase, exits in game.machine.items():
        for signal, to in exits.items():
            yield f"    {phase.__name__} --> {to.__name__}: {signal}"
        if phase.over:
            yield f"    {phase.__name__} --> [*]"
    yield from ("```", "")


def _anchor(title: str) -> str:
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")


def screens_page(pages: Mapping[str, type[Page]]) -> str:
    lines = ["# Screens", "", say(MADE), "", "These keys work on every screen:", ""]
    lines += _key_table(keys.EVERYWHERE)
    first: dict[type[Page], Shot] = {}
    for shot in SHOTS:
        page = pages[shot.name]
        lines += [f"## {shot.title}", "", f"![{shot.title}](docs/screens/{shot.name}.svg)", ""]
        if first.setdefault(page, shot) is shot:
            lines += [say(page.ABOUT), "", *_key_table(page.KEYS)]
        else:
            title = first[page].title
            lines += [f"The keys are those of [{title}](#{_anchor(title)}).", ""]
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
    files, pages = rulebook_pages(), {}
    for shot in SHOTS:
        files[ROOT / f"docs/screens/{shot.name}.svg"], pages[shot.name] = asyncio.run(_visit(shot))
    files[ROOT / "screens.md"] = screens_page(pages)
    for path, text in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
