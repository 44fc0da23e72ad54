"""Defines the screen that a game is played on: a picture, the tracker, the choices and the log."""

from __future__ import annotations

import time
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from typing import Any

from attrs import evolve
from textual import actions, events
from textual.app import ComposeResult
from textual.binding import Binding, BindingsMap

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.seat.local import CachedView, Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.screens.game_screens import GameScreens
from dungeons_tui.ui.screens.history.menu_rows import in_play_rows
from dungeons_tui.ui.screens.hosted.pages import seats_page
from dungeons_tui.ui.screens.play.campaign_page import AFRESH, CampaignPage
from dungeons_tui.ui.screens.play.controls import Controls
from dungeons_tui.ui.screens.play.forecast import ForecastingLog
from dungeons_tui.ui.screens.play.game_view import GameView
from dungeons_tui.ui.screens.play.offer_rows import figure_table, with_figures
from dungeons_tui.ui.screens.play.table import Picture, Table
from dungeons_tui.ui.toolkit.dialogs import Pick, confirm
from dungeons_tui.ui.toolkit.lines import abridged, prose
from dungeons_tui.ui.toolkit.menu import Menu, Row, Rows
from dungeons_tui.ui.toolkit.page import Page, maybe_await
from dungeons_tui.ui.toolkit.pane import Pane, Panel

with on_first_use():
    from dungeons_tui.ui.screens.ending import screen as ending
    from dungeons_tui.ui.screens.play import coach, command_line, hosting_keys, rulebook
    from dungeons_tui.ui.screens.settings import screen as settings
    from dungeons_tui.ui.screens.start import hall_of_fame

_REST_FOLLOWS = 0.01  # seconds, so that it is in the frame after the first
_HOSTING = _(
    "You become the GM, and each hero gets a line that a friend pastes into a terminal. "
    "At first only this machine can join."
)


class PlayScreen(CampaignPage):
    """Plays any game, in any seat. It holds that game's view and controls."""

    def __init__(self, session: Session, screens: GameScreens[Any]) -> None:
        super().__init__(session)
        self._screens = screens
        self.menu: Menu = Menu(self.rows, id="menu")
        self.game_view: GameView = screens.view(self, self.menu)
        self.menu.filler = self.game_view.under_the_list
        self.controls: Controls[Any] = (screens.controls or Controls)(self.game_view)
        self.KEYS = self.controls.KEYS  # type: ignore[misc]
        self.HEADING, self.ABOUT = self.controls.HEADING, self.controls.ABOUT  # type: ignore[misc]
        self._bindings = BindingsMap(self._key_bindings())
        self._listed: tuple[Hashable, Rows] = (None, ())
        self._seen: CachedView | None = None  # by the list
        self._pictured: CachedView | None = None  # by the picture, which may be a frame ahead
        self._resting: object = None
        self._own_selection = 0  # from before another seat's question
        self._anew = self._story_told = False
        self._selected = 0  # at the last redraw
        self._waived: set[Hashable] = set()  # the reasons to stop that the player has gone past
        self._current_hint: Text = ""  # a hint, until the next key
        self._hint_is_due = False
        self._banner: tuple[Text, Text] = ("", "")
        self._detail_pane = Pane(self._detail, id="detail", classes="boxed-if-tall")
        self._log = ForecastingLog(session, self.game_view.playback)
        self._table = Table(self.game_view, screens.styles, self._detail_pane, self._log)

    def _key_bindings(self) -> Iterator[Binding]:
        """Bind each key to the controls if they have its action, and otherwise to the screen."""
        for key in (*self.KEYS, *keys.EVERYWHERE):
            theirs = hasattr(self.controls, f"action_{actions.parse(key.action)[1]}")
            for one in Binding.make_bindings(key.bindings()):
                yield replace(one, action=f"controls({one.action!r})") if theirs else one

    def body(self) -> ComposeResult:
        yield self.title_bar()
        yield self._table

    def titles(self) -> tuple[Text, Text]:
        left, right = self._banner
        return left, join(map(self.app.say, (right, self.app.presence())), " · ")

    def rows(self) -> Rows:
        showing = (self.session.now, self.app.say, self.controls.showing())
        if self._listed[0] != showing:
            self._listed = (
                showing,
                self.controls.answers() or self._ending_rows() or self.controls.choices(),
            )
        return self._listed[1]

    def _ending_rows(self) -> Rows:
        if not self.session.view.phase.over:
            return ()
        about = _("The route, the foes, the fallen and the dice.")
        story = Row("story", _("The story of the run"), self._show_story, about=about)
        about = _("Read the whole tale again.")
        log = Row("log", _("Full log"), self.controls.action_log, about=about)
        rows = [*self.controls.ways_on(), story, self._replay_row(), log]
        if self.session.remote:
            return [*rows, Row("leave", _("Leave the table"), self.action_quit)]
        about = _("See where this party stands.")
        fame = Row(
            "fame", _("Hall of fame"), lambda: self.open(hall_of_fame.HallOfFame()), about=about
        )
        about = _("Another party is waiting.")
        return [*rows, fame, Row("title", _("Title screen"), self.app.leave_table, about=about)]

    def _replay_row(self) -> Row:
        return Row("replay", _("Replay"), self.action_replay, about=keys.REPLAY.help)

    async def _show_story(self, *, unasked: bool = False) -> None:
        self._story_told = True
        ways_on, replay = self.controls.ways_on(), self._replay_row()
        await ending.show_ending(self, self.session, ways_on, replay, unasked=unasked)

    @property
    def _story_is_due(self) -> bool:
        """Tell whether an ending has been played out, and has no last words of its own to be read.

        With animation off, the last blow stays in sight until the player moves on.
        """
        return (
            self.session.view.phase.over
            and not (self._story_told or self.game_view.playback.frame or self.controls.ways_on())
            and self.app.settings.pace != "off"
            and self.app.screen is self
        )

    async def _show_story_if_due(self) -> None:
        if self._story_is_due:
            await self.attempt(partial(self._show_story, unasked=True))

    @property
    def list_is_behind(self) -> bool:
        return self._seen is not self._pictured

    def _follow_in_the_picture(self) -> bool:
        """Take in a change of the game, and tell whether there was one."""
        if self._pictured is self.session.now:
            return False
        self._pictured = self.session.now
        self._table.follow_the_game()
        self.controls.on_change()
        return True

    def _follow_the_game(self, before: CachedView | None) -> None:
        """Put the cursor and the selection where a change of the game calls for them.

        A question only borrows the list, and the cursor comes back to where it was.

        So does the selection, if the question may have been another seat's.
        """
        view, was = self.session.view, self.menu.current
        asked_before = before.view.questions if before else ()
        if not asked_before:
            self._resting = was.key if was else None
        stage = self.session.game.seats.stage
        anew = before is None or stage(before.view) != stage(view)
        self._anew = anew or (self._anew and bool(asked_before))
        self._follow_in_the_picture()
        if not view.questions:
            self.session.selected = self._own_selection or self.session.selected
            self._own_selection, selected = 0, self.session.selected
            self.controls.on_new_turn(self._anew, self._resting)
            if undone := self.session.now.undone:
                self.session.selected = selected
                self.menu.sync()
                self.menu.point_at(undone)
            return
        if not asked_before and (self.session.by_others or view.seat.role == "player"):
            self._own_selection = self.member.id
        actors = self.session.now.offers[0].action.actors(view)
        self.session.selected = actors[0] if actors else self.session.selected
        self.menu.sync()
        if view.questions != asked_before or isinstance(view.questions[0], DieWanted):
            self.menu.rewind()
            self._point_at_the_safest_answer()

    def _point_at_the_safest_answer(self) -> None:
        """Point at the safest answer, so that a stray Enter cannot decline a life-saving reroll."""
        row = self.menu.current
        if row and isinstance(row.subject, Offer) and row.subject.odds and row.subject.odds.death:
            allowed = (one for one in self.session.now.offers if one.refusal is None)
            deaths = {one.action: one.odds.death for one in allowed if one.odds}
            self.menu.point_at(min(deaths, key=deaths.__getitem__))

    def _meant_another(self, was: Row, before: CachedView) -> bool:
        """Tell whether an Enter on its way would now do something else than it was sent for."""
        if not (self.menu.active and isinstance(was.subject, Offer)) or was.refusal is not None:
            return False
        moved = self.menu.current is None or self.menu.current.key != was.key
        return moved or self.session.is_stale(was.subject.action, before.view)

    def prepare(self) -> None:
        now, view = self.session.now, self.session.view
        self._table.follow_the_language()
        if now is not self._seen:
            before, self._seen, was = self._seen, now, self.menu.current
            self._follow_the_game(before)
            if self.session.by_others and before and before.view.phase.title != view.phase.title:
                self._current_hint = ""  # it is about what is over
            self._hint_is_due = True
            if self.session.by_others and before and was and self._meant_another(was, before):
                self.interrupted_at = time.monotonic()
        elif self.member.id != self._selected:
            self.menu.sync()
            self.controls.on_selected()
        self._selected = self.member.id
        self.menu.sync()
        self.menu.title = view.phase.title
        self.menu.preface = join((question.prompt(view) for question in view.questions), " ")
        self.controls.prepare()
        self._hold_back_the_result()
        if self._hint_is_due and not self.game_view.playback.frame:
            self._hint_is_due = False
            self._current_hint = self._current_hint or self.app.hint_for(self.session)
        self.update_classes(self.game_view.css_classes())
        forecasting = self.app.settings.forecasts and keys.COACH in self.KEYS
        self._log.follow(now if forecasting else None)
        self._story_told = self._story_told and view.phase.over
        if self._story_is_due:
            self.app.call_later(self._show_story_if_due)  # in turn with the keys

    def _hold_back_the_result(self) -> None:
        """Hold the header and the detail, and dim the list, while events are played out.

        The list also waits for this seat's own dice. Other people's rolls never hide a choice.
        """
        frame = self.game_view.playback.frame
        self._detail_pane.held = self.menu.dimmed = frame is not None
        self.menu.frozen = bool(frame and frame.undecided and not self.session.by_others)
        if frame is None:
            self._banner = self.game_view.banner()

    @property
    def _picture_may_lead(self) -> bool:
        """Tell whether a change is worth two paints. Another seat's step is not, as others wait."""
        own = self._seen is not None and not self.session.by_others
        return bool(self.game_view.playback.frame) or (own and self.app.settings.pace != "off")

    def redraw(self, *, everything: bool = False) -> None:
        """Draw the page. After an action the picture goes first, as the list takes a while."""
        if not self._panes:
            return
        if self._follow_in_the_picture() and self._picture_may_lead and not everything:
            for pane in self._table.animated:
                pane.update()
            self.game_view.playback.redraw_in(_REST_FOLLOWS)
        else:
            self.prepare()
            self.menu.caption = self.controls.caption()
            self.update_panes(everything=everything)

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        if self.list_is_behind:  # the key has overtaken it
            self.prepare()
        self._current_hint = ""
        self._table.key_pressed()
        if self.menu.dimmed:  # catch up, in case this key starts the next playback
            self._hold_back_the_result()
            self.menu.update()
            self._detail_pane.update()
        return await super().intercept(event)

    async def open(self, page: Page) -> None:
        self.redraw()  # or a playback that the key cut short would stay in sight behind a dialog
        await super().open(page)

    def _detail(self, width: int, height: int) -> Panel:
        row, say = self.menu.current, self.app.say
        if self._current_hint:
            boxed = self._detail_pane.boxed
            lines = prose(say(self._current_hint), width - 3 * (not boxed), "magic")
            marked = [[("» " if not at else "  ", "title"), *one] for at, one in enumerate(lines)]
            if boxed:
                lines = abridged([*lines, [], *self.game_view.extra_lines(width)], width, height)
            return Panel(lines if boxed else marked, say(_("Hint")))
        if row is None:
            return Panel([])

        def fits(text: Text) -> bool:
            return len(prose(say(text), width - 3)) <= height

        about = (say(row.about), "plain") if row.refusal is None else (say(row.refusal), "bad")
        if not self._detail_pane.boxed:
            if hint := self.game_view.hint(fits):
                lines = prose(say(hint), width - 3, "quiet")
            else:
                lines = with_figures(say, about, row, width - 3, height)
            lines = abridged(lines, width - 3, height)
            return Panel([[("  ", "plain"), *line] for line in lines])
        lines = prose(about[0], width, about[1]) + figure_table(say, row, width)
        lines += [[], *self.game_view.extra_lines(width)]
        return Panel(abridged(lines, width, height), say(row.label))

    async def pane_clicked(self, click: Pane.Pointed) -> None:
        if isinstance(click.pane, Picture):
            await self.attempt(partial(self.controls.picture_clicked, click.column, click.line))
        elif click.pane is self._log and click.line >= 0:
            await self.controls.action_log()
        else:
            await super().pane_clicked(click)

    def member_clicked(self, who: int) -> None:
        self.controls.member_clicked(who)

    def focus_on(self, menu: Menu) -> None:
        self._current_hint = ""
        self.controls.on_row_clicked()

    async def take(self, offer: Offer) -> None:
        """Act, but first stop for what the player may have overlooked."""
        reasons = {} if offer.refusal is not None else self.controls.reasons_to_stop(offer.action)
        if new := {
            self.app.say(why): key for key, why in reasons.items() if key not in self._waived
        }:

            async def go_on() -> None:
                self._waived.update(reasons)
                await self.take(offer)

            await self.open(confirm(offer.label, " ".join(new), _("Yes, all the same"), go_on))
        else:
            await super().take(offer)

    def act(self, offer: Offer) -> None:
        super().act(offer)
        self.controls.on_acted(offer.action)

    async def action_controls(self, action: str) -> None:
        _namespace, name, arguments = actions.parse(action)
        await maybe_await(getattr(self.controls, f"action_{name}")(*arguments))

    def footer_keys(self) -> Sequence[keys.Key]:
        return self.controls.footer_keys()

    def pings(self) -> list[Row]:
        return self.controls.pings()

    def key_enabled(self, key: keys.Key) -> bool:
        if (enabled := self.controls.key_enabled(key)) is not None:
            return enabled
        if key is keys.COACH:
            return self.session.view.seat.role != "watch" and not self.session.view.phase.over
        return self.session.hosted if key is keys.SEATS else super().key_enabled(key)

    async def action_seats(self) -> None:
        if page := seats_page(self.session):
            await self.open(page)
        else:
            host = partial(self.app.as_host().host, self.session.release_campaign())
            await self.open(confirm(_("Host this table"), _HOSTING, _("Yes, host it"), host))

    @property
    def _may_pause(self) -> bool:
        return self.session.hosted and self.session.view.seat.role == "gm"

    async def action_pause(self) -> None:
        if self._may_pause:
            await self.attempt(partial(hosting_keys.toggle_pause, self.session))

    def _history_rows(self) -> list[Row]:
        shortcuts: dict[object, keys.Key] = {"replay": keys.REPLAY, "lab": keys.LAB}
        rows = in_play_rows(self, self.session, self._screens)
        return [evolve(row, key=shortcuts.get(row.key, row.key)) for row in rows]

    async def _open_history(self, key: keys.Key) -> None:
        for row in self._history_rows():
            if row.key is key and row.choose:
                await self.attempt(row.choose)

    async def action_replay(self) -> None:
        await self._open_history(keys.REPLAY)

    async def action_lab(self) -> None:
        await self._open_history(keys.LAB)

    async def action_coach(self) -> None:
        await self.open(coach.suggestion(self.session.now, self.controls.row))

    async def action_rulebook(self) -> None:
        await self.open(rulebook.Rulebook(self.session.game, self.game_view.topic()))

    async def action_command(self) -> None:
        await self.open(
            command_line.CommandLine(
                self.session, self._take_typed, self.action_undo, self.action_redo
            )
        )

    async def _take_typed(self, offer: Offer) -> None:
        self.interrupted_at = -inf  # typed words say what they mean, whatever is highlighted
        await super().take(offer)

    async def action_palette(self) -> None:
        allowed = (offer for offer in self.session.now.offers if offer.refusal is None)
        rows = [self.controls.row(offer, offer.title) for offer in allowed]
        others = (*self.controls.palette_rows(), *self._menu_rows())
        rows += {row.key: row for row in others}.values()
        await self.open(command_line.Palette(rows))

    async def action_back(self) -> None:
        rows = [Row("resume", _("Back to the game")), *self._menu_rows()]
        await self.open(Pick(self.session.title, rows, caption=_("all is saved")))

    def _menu_rows(self) -> list[Row]:
        hosted, by_hand = self.session.hosted, self.session.view.seat.role == "gm"
        rows = [
            Row(keys.UNDO, _("Undo"), self.action_undo, refusal=self.session.undo_refusal()),
            Row("afresh", AFRESH, partial(self.action_undo, afresh=True)),
            Row(keys.REDO, _("Redo"), self.action_redo, refusal=self.session.redo_refusal()),
            Row(keys.COACH, _("Ask the coach"), self.action_coach),
            *self.controls.menu_extras(),
            Row(keys.SHEET, _("Hero sheet"), self.controls.action_sheet),
            Row(keys.LOG, _("Full log"), self.controls.action_log),
            Row(keys.RULEBOOK, _("Rulebook"), self.action_rulebook),
            Row(keys.COMMAND, _("Command line"), self.action_command),
            Row(keys.PALETTE, _("What can be done now"), self.action_palette),
            Row(keys.CHAT, _("Chat"), self.action_chat),
            Row(keys.WHISPER, _("Whisper"), self.controls.action_whisper),
            Row(keys.PAUSE, _("Pause, or go on"), self.action_pause),
            Row(
                keys.SEATS,
                _("Seats and invites") if hosted else _("Host this table"),
                self.action_seats,
            ),
            Row(keys.SAVE_AS, _("Save as"), self.action_save_as),
            *self._history_rows(),
            Row("bots", _("Companions"), lambda: self.open(coach.Companions(self.session))),
            Row("settings", _("Settings"), lambda: self.open(settings.Settings())),
            Row(keys.HELP, _("Help"), self.action_help),
            Row("title", _("Title screen"), self.app.leave_table),
            Row(keys.QUIT, _("Quit"), self.action_quit),
        ]
        absent: list[object] = ["seat"] if hosted else [keys.CHAT]
        absent += [] if self.controls.may_whisper() else [keys.WHISPER]
        absent += [] if self._may_pause else [keys.PAUSE]
        absent += [] if self.session.has_companions else ["bots"]
        absent += [] if self.session.can_roll_afresh else ["afresh"]
        absent += ["title"] if self.session.remote else []
        absent += [keys.SAVE_AS] if self.session.remote and not by_hand else []
        return [row for row in rows if row.key not in absent]
