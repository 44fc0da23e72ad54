"""Draws DmD's picture: a top view with its tokens, a side view, a story or the ending."""

from __future__ import annotations

from collections.abc import Hashable, Mapping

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
from dungeons_tui.ui.games.dmd.map.marks import Mark, Tint, Token, steps_of
from dungeons_tui.ui.games.dmd.map.top_view import TopView
from dungeons_tui.ui.games.dmd.story_pages import READABLE, StoryPages
from dungeons_tui.ui.portraits import line_up
from dungeons_tui.ui.screens.play.playback.playback import Playback
from dungeons_tui.ui.screens.play.tracker import hp_strip
from dungeons_tui.ui.toolkit.lines import (
    Line,
    centre,
    centre_vertically,
    prose,
    side_by_side,
    width_of,
)
from dungeons_tui.ui.toolkit.pane import Panel

_AROUND_THE_HP = 11  # columns of a page's top edge: its label, its arrow and the gaps
_MIN_THUMBNAIL = 4  # lines of the map that are worth showing above a tale
_PARTY_ROWS = 8  # that make it worth drawing the party under a side view
_LARGE_PICTURE = 14  # lines that put a side view above a story, and not beside it


def _above_the_story(art: list[Line], story: list[Line], width: int, height: int) -> list[Line]:
    margin = (" " * max(0, (width - READABLE) // 2), "plain")
    return centre_vertically([*art, [], *([margin, *line] for line in story)], height)


class LocationPicture:
    def __init__(self, focus: Focus, playback: Playback) -> None:
        self._focus, self._playback = focus, playback
        self.top_view = TopView()
        self._marks: dict[Cell, Mark] = {}
        self._reach: dict[Cell, Tint] = {}
        self._marked: Hashable = None

    @property
    def _view(self) -> View:
        return self._playback.view or self._focus.view

    @property
    def _here(self) -> Location:
        """Return the location to draw: while a last blow is played out, still the battle's."""
        battle = self._view.world.fight.place if self._playback.view else ""
        return self._view.content.location(battle or self._focus.place)

    def fit(self, width: int, height: int) -> None:
        """Scroll the map, and work out what lies on it, once for each view."""
        focus, view, here, pose = self._focus, self._view, self._here, self._playback.pose
        if not here.rows:
            return
        if pose or not focus.story_pages:
            self.top_view.follow(here.rows, self._centre(), (width, height))
        language, actor = focus.app.say.language, focus.actor
        walking = not pose and focus.aiming is None and actor.place == here.id
        marked = (focus.session.now, pose, actor.id, here.id, language, walking)
        if self._marked == marked:
            return
        self._marked, self._reach = marked, tokens.reach(view, actor) if walking else {}
        acting = view.world.fight.turn if view.world.fighting else actor.id
        self._marks = tokens.things(view, here.id)
        self._marks |= tokens.creatures(view, here.id, acting, language)
        for one in view.world.inside(here.id) if pose and pose.marks else ():
            if pose and (blow := pose.marks.get(one.label.en)):
                self._marks[one.at] = Token(
                    "  ", "neutral", steps_of(one.hp, one.max_hp), blow=blow
                )

    def draw(self, width: int, height: int) -> Panel:
        focus, view, here = self._focus, self._view, self._here
        say, playing = focus.app.say, self._playback.view is not None
        if focus.story_pages and not playing:
            # The page hides the tracker, and the party's HP must stay in sight.
            members = focus.session.now.summary.members
            heroes = [(one.name, one.hp, one.max_hp) for one in members if one.hero]
            page = self._page(focus.story_pages, here, width, height)
            room = max(width // 2, width - len(page.title) - _AROUND_THE_HP)
            party = "".join(text for text, _tone in hp_strip(heroes, room)).strip()
            return page._replace(caption=say(_("HP: {party}", party=party)))
        if isinstance(view.phase, Ending):
            return Panel(centre_vertically(self._ending(view.phase, width, height), height))
        if not here.rows:
            return Panel(
                centre_vertically(self._side_view(here, width, height), height), say(here.name)
            )
        fight, middle = view.world.fight, self._centre()
        round_ = _("round {number}", number=fight.round) if fight.place else ""
        caption = join((round_, join(middle, ",") if min(middle) >= 0 else ""), " · ")
        lines = self._grid(self.top_view, {} if playing else self._tints(here.id))
        return Panel(lines, say(here.name), say(caption), focus.on_map)

    def _side_view(self, here: Location, width: int, height: int) -> list[Line]:
        """Draw a location from the side.

        It has no tokens, so whoever is there is named. The picture gives way to the words.
        """
        app, world, measure = self._focus.app, self._focus.view.world, min(width, 100)
        there = [one.label for one in world.inside(here.id) if one.hp and not one.hero]
        company = _("Here: {names}", names=join(there))
        named = prose(app.say(company), measure, "gold")[:2] if there else []
        about = prose(app.say(here.about), measure, "quiet")
        room = height - len(about) - len(named)
        art = side_view.side_view(here, width, max(room, height // 2), app.solid)
        lines = [*side_view.centred(art, width), *[[]] * (room > len(art))]
        lines += side_view.centred(about, width)
        if (spare := room - len(art) - 2) >= _PARTY_ROWS:
            party = creature_info.party_figures(self._view)
            lines = [*lines, [], *line_up(party, width, spare, app.solid)]
        return [*lines[: height - len(named)], *side_view.centred(named, width)]

    def _centre(self) -> Cell:
        """Return the cell to keep in sight: the cursor, or whoever acts."""
        focus, here, pose = self._focus, self._here, self._playback.pose
        if pose:
            cells = {one.label.en: one.at for one in self._view.world.inside(here.id)}
            return cells.get(pose.actor) or cells.get(focus.actor.label.en) or here.entrance
        return focus.cursor or (focus.actor.at if focus.actor.place == here.id else here.entrance)

    def _grid(self, top_view: TopView, tints: Mapping[Cell, Tint]) -> list[Line]:
        view, place = self._view, self._here.id
        return top_view.draw(
            grid_of(view, place).rows,
            self._marks,
            tints,
            colourful=self._focus.app.colourful,
            lit=view.content.in_sight.get(place, {}),
        )

    def _tints(self, place: str) -> dict[Cell, Tint]:
        focus = self._focus
        offer = row.subject if (row := focus.menu.current) else None
        allowed = isinstance(offer, Offer) and offer.refusal is None
        tints = self._reach | (
            tokens.preview(focus.view, offer.action) if offer and allowed else {}
        )
        tints |= {one.at: "ping" for one in focus.group if one.place == place}
        if spot := focus.session.pinged(place):
            tints[cell_of(spot)] = "ping"
        if focus.cursor and focus.free_to_act:
            tints[focus.cursor] = "cursor"
        return tints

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
        """Draw a page of the story, with as much of the location's picture as fits."""
        app = self._focus.app
        name, lines = app.say(here.name), story_pages.lines(app.say, width)
        spare = height - len(lines) - 1
        if spare >= _LARGE_PICTURE and not here.rows:
            art = side_view.side_view(here, width, spare, app.solid)
            return Panel(
                _above_the_story(side_view.centred(art, width), lines, width, height), name
            )
        art = [] if here.rows else side_view.side_view(here, 40, height, app.solid)
        indent = max(map(width_of, art), default=0) + 3
        if art and len(narrow := story_pages.lines(app.say, width - indent)) <= height:
            return Panel(side_by_side(art, narrow, indent), name)
        if here.rows and spare >= _MIN_THUMBNAIL:
            glimpse = TopView(rulers=False)
            glimpse.follow(here.rows, self._centre(), (width, spare))
            art = self._grid(glimpse, {})[glimpse.window.line :]
            return Panel(_above_the_story(art, lines, width, height), name)
        below = story_pages.first + height < len(lines)
        return Panel(
            lines[story_pages.first :], name, more_above=story_pages.first > 0, more_below=below
        )
