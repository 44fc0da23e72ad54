"""Draws Delve: the Surface, the room grid and the combat tracker."""

from __future__ import annotations

from collections.abc import Callable

from attrs import evolve

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.state import Battle, foe
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.map.entering_rooms import Initiative
from dungeons_tui.games.delve.map.signs import doorway
from dungeons_tui.games.delve.model.world import ENTRANCE, Hero, Spot, View
from dungeons_tui.games.delve.phases.at_event import AtEvent
from dungeons_tui.games.delve.phases.endings import Ending
from dungeons_tui.games.delve.phases.exploring import Exploring, MultiStepMove
from dungeons_tui.games.delve.phases.surface import Surface
from dungeons_tui.games.delve.rules.rolls import MayUseLuck, luck_of
from dungeons_tui.games.delve.rules.stats import has_light, max_mana
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.moves import explained
from dungeons_tui.games.delve.text.rulebook import rule_article
from dungeons_tui.games.delve.text.summary import kit_in_brief, xp_note
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.delve import fight_picture, pictures
from dungeons_tui.ui.games.delve.cues import DelveCues
from dungeons_tui.ui.games.delve.event import event_panel
from dungeons_tui.ui.games.delve.keys import TRAVEL
from dungeons_tui.ui.games.delve.map.looks import Tint
from dungeons_tui.ui.games.delve.map.pointing import Pointer
from dungeons_tui.ui.games.delve.map.room_map import RoomMap
from dungeons_tui.ui.games.delve.sheet import chances_and_goods, full_sheet
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.game_view import GameView
from dungeons_tui.ui.screens.play.tracker import Combatant, Side
from dungeons_tui.ui.toolkit.draw_context import DrawContext
from dungeons_tui.ui.toolkit.lines import Line, paragraphs, prose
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
    "On the map: ⌂ entrance, ? unexplored, M monster, ^ trap, ≈ obstacle, & event, $ chest, "
    "! items, ♥ boon, ✦ relic; a red door is locked. {smaller} and {larger} zoom.",
    smaller=keys.ZOOM_OUT.name,
    larger=keys.ZOOM_IN.name,
)
_POINTING = _(
    "The arrows move the cursor, {key} finds what was left, and Enter sets out.", key=TRAVEL.name
)


class DelveView(GameView):
    CUES = DelveCues()
    FRAMED = True
    view: View
    shown: View

    def __init__(self, page: CampaignPage, menu: Menu) -> None:
        super().__init__(page, menu)
        self.in_list = True  # only the controls give the keys to the map
        self.room_map, self.pointer = RoomMap(), Pointer(page)
        self._at: Spot = ""
        self._sides: list[Side] = []

    @property
    def exploring(self) -> bool:
        return isinstance(self.view.phase, Exploring) and not self.view.questions

    @property
    def walking(self) -> bool:
        """Tell whether the arrows belong to the map."""
        return self.exploring and not self.in_list

    def banner(self) -> tuple[Text, Text]:
        world = self.view.world
        relic = _("carrying the relic") if world.group.relic else ""
        purse = describe.gold(world.purse)
        light = _("lit") if world.group.at and has_light(self.view) else ""
        right = join((_("Ironman") if self.session.ironman else "", relic, light, purse), " · ")
        return join((self.session.title, self.session.now.summary.progress), " · "), right

    def fit_picture(self, width: int, height: int) -> None:
        """Scroll the map.

        A journey that is played out walks into a map that already stands at its end.
        """
        if (world := self.view.world).rooms:
            focus = self.pointer.spot or world.group.at or ENTRANCE
            self.room_map.follow(world, focus, width, height)

    def scroll_picture(self, step: int) -> None:
        self.room_map.pan(0, step)

    def picture(self, width: int, height: int) -> Panel:
        view, large = self.shown, width >= 60 and height >= 24
        context = DrawContext(self.app.say, width, height, self.app.solid, large)
        phase = view.phase
        if isinstance(phase, Battle):
            return fight_picture.fight(context, view, phase, self.playback.pose)
        if any(
            isinstance(q, MayUseLuck) and isinstance(q.roll, Initiative) for q in view.questions
        ):
            return pictures.monster_preview(context, view)
        if isinstance(phase, AtEvent):
            return event_panel(context, view)
        if isinstance(phase, Surface | Ending):
            return pictures.surface_or_ending(context, view, self.session.now.summary)
        return self._map(view, width)

    def _map(self, view: View, width: int) -> Panel:
        say, world = self.app.say, view.world
        taken = world.relic_is_home or any(group.relic for group in world.groups)
        goal = "" if taken else _("relic {spot}", spot=grid.format_spot(world.lair))
        lines = self.room_map.draw(say, view, self._tints(), colourful=self.app.colourful)
        region = view.content.regions.get(world.room.region) if width >= 60 else None
        title = join((region.name if region else "", grid.format_spot(world.group.at)), " ")
        return Panel(lines, say(title), say(goal), active=self.walking)

    def _tints(self) -> dict[Spot, Tint]:
        """Mark the route of the highlighted journey, a ping and the cursor."""
        view, row = self.view, self.menu.current
        tints: dict[Spot, Tint] = {}
        offer = row.subject if row and self.menu.active and self.exploring else None
        if isinstance(offer, Offer) and isinstance(offer.action, MultiStepMove):
            tints = dict.fromkeys(offer.action.spots(view), "path")
        if ping := self.session.pinged(str(view.world.dungeon)):
            tints[ping] = "ping"
        if self.pointer.spot:
            tints[self.pointer.spot] = "cursor"
        return tints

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
            (f"♣{luck_of(content, hero)} ", "gold"),
            (self.app.say(_("L{level}", level=hero.level)), "quiet"),
        ]

    def update(self) -> None:
        if self.view.world.group.at != self._at or not self.exploring:
            self._at, self.pointer.spot = self.view.world.group.at, ""
        party = []
        for one in self.page.members:
            hero = self.view.world[one.id]
            # The other notes are in its status.
            kit = tuple(kit_in_brief(self.view.content, hero))
            brief = evolve(one, notes=(xp_note(self.view.content, hero),), goods=kit)
            party.append(Combatant(brief, self._status(hero)))
        self._sides = [Side(_("Marching order"), party)]

    def sheet(self, width: int, height: int) -> list[Line]:
        return full_sheet(self.app, self.view, self.page.member.id, width, height)

    def hero_lines(self, width: int) -> list[Line]:
        hero = self.view.world[self.page.member.id]
        return chances_and_goods(self.app.say, self.view, hero, width)

    def hint(self, fits: Callable[[Text], bool]) -> Text:
        if not self.walking or self.pointer.spot:
            return ""
        return join(self._signs(), "; ") if self._signs() else LEGEND

    def _signs(self) -> list[Text]:
        """Tell what the signs at this room's doors may mean."""
        content, doors = self.view.content, (doorway(self.view, way) for way in grid.WAYS)
        signs = dict.fromkeys(door.sign for door in doors if door and door.sign)
        return [describe.sign(content, content.signs[key]) for key in signs]

    def css_classes(self) -> dict[str, bool]:
        few, in_fight = len(self.view.world.heroes) <= 2, isinstance(self.view.phase, Battle)
        return {"-few": few, "-in-fight": in_fight, "-few-in-fight": few and in_fight}

    def topic(self) -> str:
        return _TOPICS.get(self.view.phase.kind, "relic")

    def extra_lines(self, width: int) -> list[Line]:
        view, say = self.view, self.app.say
        if told := view.world.group.at and view.world.room.monster and explained(foe(view)):
            return [line for text in told for line in prose(say(text), width, "quiet", 2)]
        if not self.exploring:
            rule = next(rule for rule in view.content.rule if rule.id == self.topic())
            article = rule_article(view.content, "rule", rule)
            return paragraphs(map(say, article.paragraphs), width, "quiet")
        if self.pointer.spot:
            return paragraphs(map(say, (_POINTING, LEGEND)), width, "quiet")
        about = view.content.places[view.world.room.place].about
        signs = [line for sign in self._signs() for line in prose(say(sign), width, "magic", 2)]
        return [
            *(signs or prose(say(about), width, "gold")),
            [],
            *prose(say(LEGEND), width, "quiet"),
        ]
