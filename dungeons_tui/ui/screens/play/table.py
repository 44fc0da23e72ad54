"""The layout that the play and replay screens share."""

from __future__ import annotations

from pathlib import Path

from textual.containers import Container

from dungeons_tui.ui.screens.play.game_view import GameView
from dungeons_tui.ui.screens.play.log import Log
from dungeons_tui.ui.toolkit.pane import Pane


class Table(Container):
    """Lays out a game's picture and tracker with a screen's list, detail and log."""

    def __init__(self, game_view: GameView, styles: Path | None, detail: Pane, log: Log) -> None:
        frame = "boxed" if game_view.FRAMED else ""
        picture = Pane(game_view.picture, id="picture", classes=frame)
        super().__init__(picture, game_view.tracker(), game_view.menu, detail, log, id="table")
        game_view.page.add_class(game_view.session.game.id, update=False)
        # A screen's CSS_PATH would have every other stylesheet parsed again.
        if styles and not game_view.app.stylesheet.has_source(str(styles)):
            game_view.app.stylesheet.read(styles)
