"""Draws DmD's picture: a top view with its tokens, a side view, a story or the ending."""

from __future__ import annotations

from collections.abc import Hashable

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import _, join
from dungeons_tui.games.dmd.map.grid import grid_of
from dungeons_tui.games.dmd.model.adventure import Location
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import View, cell_of
from dungeons_tui.games.dmd.phases.endings import Ending
from dungeons_tui.ui.art import drawn, row_of
from dungeons_tui.ui.games.dmd import creature_info
from dungeons_tui.ui.games.dmd.focus import Focus
from dungeons_tui.ui.games.dmd.map import side_view, tokens
from dungeons_tui.ui.games.dmd.map.top_view import TopView
from dungeons_tui.ui.games.dmd.story_pages import StoryPages
from dungeons_tui.ui.screens.play.playback.cues import Pose
from dungeons_tui.ui.screens.play.playback.playback import Playback
from dungeons_tui.ui.toolkit.lines import (
    Line,
    Span,
    centre,
    centre_vertically,
    prose,
    side_by_side,
    width_of,
)
from dungeons_tui.ui.toolkit.pane import Panel

_MIN_THUMBNAIL = 4  # lines of the map that are worth showing above a tale


class LocationPicture:
    def __init__(self, focus: Focus, playback: Playback) -> None:
        self._focus, self._playback = focus, playback
        self._top_view, self._thumbnail = TopView(), TopView()
        self._layers: tuple[Hashable, dict[Cell, Span], dict[Cell, Span]] = (None, {}, {})

    def draw(self, width: int, height: int) -> Panel:
        focus = self._focus
        view, say, here = focus.view, focus.app.say, focus.view.content.location(focus.place)
        if (posed := self._playback.view) and (pose := self._playback.pose):
            return self._frame(posed, pose, width, height)
        if focus.story_pages:
            return self._page(focus.story_pages, here, width, height)
        if isinstance(view.phase, Ending):
            return Panel(centre_vertically(self._ending(view.phase, width, height), height))
        if not here.rows:
            return Panel(
                centre_vertically(self._side_view(here, width, height), height), say(here.name)
            )
        fight, middle = view.world.fight, self._centre(here)
        round_ = _("round {number}", number=fight.round) if fight.place else ""
        caption = join((round_, join(middle, ",") if min(middle) >= 0 else ""), " · ")
        lines = self._grid(self._top_view, here, width, height)
        return Panel(lines, say(here.name), say(caption), focus.on_map)

    def _frame(self, view: View, pose: Pose, width: int, height: int) -> Panel:
        """Draw the place part of the way through an action, following whoever acts."""
        focus, world = self._focus, view.world
        here = view.content.location(world.fight.place or focus.place)
        if not here.rows:
            lines = centre_vertically(self._side_view(here, width, height), height)
            return Panel(lines, focus.app.say(here.name))
        there = {one.label.en: one for one in world.inside(here.id)}
        actor = there.get(pose.actor) or there.get(focus.actor.label.en)
        marks = tokens.things(view, here.id)
        marks |= tokens.creatures(view, here.id, actor.id if actor else 0, focus.app.say.language)
        for name, (text, tone) in pose.marks.items():
            if name in there:
                marks[there[name].at] = (text[-2:].rjust(2), tone)
        lines = self._top_view.draw(
            grid_of(view, here.id).rows,
            marks,
            actor.at if actor else here.entrance,
            (width, height),
            lit=view.content.in_sight.get(here.id, {}),
        )
        return Panel(lines, focus.app.say(here.name))

    def _side_view(self, here: Location, width: int, height: int) -> list[Line]:
        """It has no tokens, so whoever is there is named. The picture gives way to the words."""
        app, world, measure = self._focus.app, self._focus.view.world, min(width, 72)
        there = [one.label for one in world.inside(here.id) if one.hp and not one.hero]
        company = _("Here: {names}", names=join(there))
        named = prose(app.say(company), measure, "gold")[:2] if there else []
        about = prose(app.say(here.about), measure, "quiet")
        room = height - len(about) - len(named)
        art = side_view.side_view(here, width, max(room, height // 2), app.solid)
        lines = [*side_view.centred(art, width), *[[]] * (room > len(art))]
        lines += side_view.centred(about, width)
        return [*lines[: height - len(named)], *side_view.centred(named, width)]

    def _centre(self, here: Location) -> Cell:
        focus = self._focus
        return focus.cursor or (focus.actor.at if focus.actor.place == here.id else here.entrance)

    def _grid(self, top_view: TopView, here: Location, width: int, height: int) -> list[Line]:
        focus, view = self._focus, self._focus.view
        return top_view.draw(
            grid_of(view, here.id).rows,
            self._marks(here.id),
            self._centre(here),
            (width, height),
            lit=view.content.in_sight.get(here.id, {}),
            cursor=focus.cursor is not None and focus.free_to_act,
        )

    def _marks(self, place: str) -> dict[Cell, Span]:
        focus = self._focus
        view, actor, language = focus.view, focus.actor, focus.app.say.language
        walking = focus.aiming is None and actor.place == place
        if self._layers[0] != (showing := (focus.session.now, actor.id, place, language, walking)):
            figures = tokens.creatures(view, place, focus.acting, language)
            under = tokens.reach(view, actor) if walking else {}
            self._layers = (showing, under, tokens.things(view, place) | figures)
        _showing, under, over = self._layers
        offer = row.subject if (row := focus.menu.current) else None
        allowed = isinstance(offer, Offer) and offer.refusal is None
        shown = tokens.preview(view, offer.action) if offer and allowed else {}
        caught = {
            c: (over[c][0], "threat") for c in shown if c in over and shown[c] == tokens.BLAST
        }
        for one in focus.group:
            if one.place == place and one.at in over:
                caught[one.at] = (over[one.at][0], "ping")
        if spot := focus.session.pinged(place):
            caught[cell_of(spot)] = (over.get(cell_of(spot), tokens.PING)[0], tokens.PING[1])
        return {**under, **shown, **over, **caught}

    def _ending(self, ending: Ending, width: int, height: int) -> list[Line]:
        app, view, large = self._focus.app, self._focus.view, height > 28
        party = tuple((creature_info.picture_of(view, one), "") for one in view.world.heroes)
        score = _("Score: {score}", score=self._focus.session.now.summary.score)
        lines = [
            *drawn(creature_info.ART, ending.ending, large, app.solid),
            [(app.say(ending.title), "title")],
            [(app.say(score), "gold")],
            *row_of(creature_info.ART, party, min(width, 90), 8 if large else 4, large, app.solid),
        ]
        return [centre(line, width) for line in lines]

    def _page(self, story_pages: StoryPages, here: Location, width: int, height: int) -> Panel:
        """With as much of the place as there is room for."""
        app = self._focus.app
        name, lines = app.say(here.name), story_pages.lines(app.say, width)
        spare = height - len(lines) - 1
        art = [] if here.rows else side_view.side_view(here, 40, height, app.solid)
        indent = max(map(width_of, art), default=0) + 3
        if art and len(narrow := story_pages.lines(app.say, width - indent)) <= height:
            return Panel(side_by_side(art, narrow, indent), name)
        if here.rows and spare >= _MIN_THUMBNAIL:
            glimpse = self._grid(self._thumbnail, here, min(width, 96), min(spare, len(here.rows)))
            return Panel([*glimpse, [], *lines], name)
        below = story_pages.first + height < len(lines)
        return Panel(
            lines[story_pages.first :], name, more_above=story_pages.first > 0, more_below=below
        )
