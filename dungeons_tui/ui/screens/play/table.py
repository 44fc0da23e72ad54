"""Lays out the table that the play and replay screens share."""

from __future__ import annotations

from pathlib import Path

from textual.containers import Container

from dungeons_tui.ui.screens.play.game_view import GameView
from dungeons_tui.ui.screens.play.news_log import NewsLog
from dungeons_tui.ui.screens.play.playback.moments import with_band
from dungeons_tui.ui.toolkit.pane import Pane, Panel


class Picture(Pane):
    """Shows a game's picture, with a band across it at a great moment."""

    def __init__(self, game_view: GameView) -> None:
        frame = "boxed" if game_view.FRAMED else ""
        super().__init__(id="picture", classes=frame, scroller=game_view.fit_picture)
        self._game_view = game_view

    def move(self, key: str) -> None:
        self._game_view.scroll_picture(-1 if key == "up" else 1)

    def paint(self, width: int, height: int) -> Panel:
        game_view = self._game_view
        panel, frame = game_view.picture(width, height), game_view.playback.frame
        if frame is None or (moment := frame.moment) is None:
            return panel
        if moment.kind == "death" and all(one.name != moment.who for one in game_view.page.members):
            moment = moment._replace(kind="critical")  # a foe's fall is no bad news
        return panel._replace(
            lines=with_band(game_view.app.say, moment, panel.lines, width, height)
        )


class Table(Container):
    """Lays out a game's picture and tracker with a screen's list, detail and log."""

    def __init__(
        self, game_view: GameView, styles: Path | None, detail: Pane, log: NewsLog
    ) -> None:
        self._game_view, self._news_log = game_view, log
        picture, tracker = Picture(game_view), game_view.tracker()
        self._tracker, self._say = tracker, game_view.app.say
        self.animated: tuple[Pane, ...] = (picture, tracker, log)
        super().__init__(picture, tracker, game_view.menu, detail, log, id="table")
        game_view.page.add_class(game_view.session.game.id, update=False)
        # A screen's CSS_PATH would have every other stylesheet parsed again.
        if styles and not game_view.app.stylesheet.has_source(str(styles)):
            game_view.app.stylesheet.read(styles)

    def follow_the_game(self) -> None:
        """Call once after each change of the game."""
        if not self._game_view.playback.frame:
            self._tracker.hold_statuses()
        self._game_view.update()
        self._game_view.playback.follow()
        self._news_log.take_news()

    def follow_the_language(self) -> None:
        """Call before each redraw, since the game's view keeps some words that it has made."""
        if self._say is not self._game_view.app.say:
            self._say = self._game_view.app.say
            self._game_view.update()

    def key_pressed(self) -> None:
        """Call before a key is handled, so that it meets the game as it now stands."""
        self._game_view.playback.finish()
        self._news_log.mark_read()

    def on_mouse_down(self) -> None:
        self.key_pressed()
        self._game_view.page.redraw()
