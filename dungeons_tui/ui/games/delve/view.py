"""Draws Delve: the Surface, the room grid and the combat tracker."""

from __future__ import annotations

from attrs import evolve

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.state import Battle
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.entering_rooms import Initiative
from dungeons_tui.games.delve.model.world import Hero, View
from dungeons_tui.games.delve.phases.at_event import AtEvent
from dungeons_tui.games.delve.phases.endings import Ending
from dungeons_tui.games.delve.phases.exploring import (
    Exploring,
)
from dungeons_tui.games.delve.phases.surface import Surface
from dungeons_tui.games.delve.rules.rolls import MayUseLuck, luck_of
from dungeons_tui.games.delve.rules.stats import has_light, max_mana
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.rulebook import rule_article
from dungeons_tui.games.delve.text.summary import xp_note
from dungeons_tui.ui.games.delve import pictures
from dungeons_tui.ui.games.delve.cues import DelveCues
from dungeons_tui.ui.games.delve.event import event_panel
from dungeons_tui.ui.games.delve.map import RoomMap
from dungeons_tui.ui.games.delve.sheet import full_sheet
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.game_view import GameView
from dungeons_tui.ui.screens.play.tracker import Combatant, Side
from dungeons_tui.ui.toolkit.draw_context import DrawContext
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Menu
from dungeons_tui.ui.toolkit.pane import Panel

_TOPICS = {
    "surface": "overview",
    "exploring": "rooms",
    "obstacle": "obstacles",
    "fight": "fights",
    "at-event": "events",
}

LEGEND = _(
    "On the map: ⌂ entrance, ? unexplored, # locked door, M monster, ^ trap, ≈ obstacle, "
    "& event, $ chest, ! items, ★ the relic."
)


class DelveView(GameView):
    CUES = DelveCues()
    FRAMED = True

    def __init__(self, page: CampaignPage, menu: Menu) -> None:
        super().__init__(page, menu)
        self.in_list = True  # only the controls give the keys to the map
        self._room_map = RoomMap()
        self._sides: list[Side] = []

    @property
    def view(self) -> View:
        return self.session.view

    @property
    def shown(self) -> View:
        return super().shown

    @property
    def exploring(self) -> bool:
        return isinstance(self.view.phase, Exploring) and not self.view.questions

    @property
    def walking(self) -> bool:
        """Whether the arrows belong to the map."""
        return self.exploring and not self.in_list

    def banner(self) -> tuple[Text, Text]:
        world = self.view.world
        relic = _("carrying the relic") if world.group.relic else ""
        purse = describe.gold(sum(hero.gold for hero in world.company))
        light = _("lit") if world.group.at and has_light(self.view) else ""
        right = join((_("Ironman") if self.session.ironman else "", relic, light, purse), " · ")
        return join((self.session.title, self.session.now.summary.progress), " · "), right

    def picture(self, width: int, height: int) -> Panel:
        view, large = self.shown, width >= 60 and height >= 24
        context = DrawContext(self.app.say, width, height, self.app.solid, large)
        world, phase = view.world, view.phase
        if isinstance(phase, Battle):
            return pictures.fight(context, view, phase, self.playback.pose)
        if any(
            isinstance(q, MayUseLuck) and isinstance(q.roll, Initiative) for q in view.questions
        ):
            return pictures.monster_preview(context, view)
        if isinstance(phase, AtEvent):
            return event_panel(context, view)
        if isinstance(phase, Surface | Ending):
            return pictures.surface_or_ending(context, view, self.session.now.summary)
        taken = world.relics >= world.dungeon or any(group.relic for group in world.groups)
        goal = "" if taken else _("relic {spot}", spot=grid.format_spot(world.lair))
        ping = self.session.pinged(str(world.dungeon))
        lines = self._room_map.draw(view.content, world, width, height, ping)
        region = view.content.regions.get(world.room.region) if width >= 60 else None
        title = join((region.name if region else "", grid.format_spot(world.group.at)), " ")
        return Panel(lines, context.say(title), context.say(goal), active=self.walking)

    def sides(self) -> list[Side]:
        return self._sides

    def _status(self, hero: Hero) -> Line:
        content = self.view.content
        if not hero.up:
            return [(self.app.say(_("stone")), "bad")] if hero.stone else []
        if hero.id not in self.view.world.group.members:
            return [(self.app.say(_("away")), "quiet")]
        mana = f"◆{hero.mana} " if max_mana(content, hero) else ""
        return [
            (mana, "magic"),
            (f"★{luck_of(content, hero)} ", "gold"),
            (self.app.say(_("L{level}", level=hero.level)), "quiet"),
        ]

    def update(self) -> None:
        party = []
        for one in self.page.members:
            hero = self.view.world[one.id]
            # The other notes are in its status.
            brief = evolve(one, notes=(xp_note(self.view.content, hero),))
            party.append(Combatant(brief, self._status(hero)))
        self._sides = [Side(_("Marching order"), party)]

    def sheet(self, width: int, height: int) -> list[Line]:
        return full_sheet(self.app, self.view, self.page.member.id, width, height)

    def hint(self) -> Text:
        return LEGEND if self.walking else ""

    def topic(self) -> str:
        return _TOPICS.get(self.view.phase.kind, "relic")

    def extra_lines(self, width: int) -> list[Line]:
        view, say = self.view, self.app.say
        if not self.exploring:
            rule = next(rule for rule in view.content.rule if rule.id == self.topic())
            return prose(
                say(rule_article(view.content, "rule", rule).paragraphs[0]), width, "quiet"
            )
        about = view.content.places[view.world.room.place].about
        return [*prose(say(about), width, "gold"), [], *prose(say(LEGEND), width, "quiet")]
