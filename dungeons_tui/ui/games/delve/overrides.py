"""Says what a GM can change by hand in Delve, the contents of rooms too."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.gm.overrides import FIELDS, Grant, Revoke, value_of
from dungeons_tui.games.delve.gm.stock_rooms import Stock, contents, stock_of
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import ENTRANCE, Spot, View
from dungeons_tui.games.delve.rules.stats import max_mana
from dungeons_tui.games.delve.text.describe import room_contents
from dungeons_tui.games.delve.text.rulebook import monster_facts
from dungeons_tui.ui.screens.play.gm_overrides import GmOverrides, opens_dialog
from dungeons_tui.ui.toolkit.dialogs import SearchDialog
from dungeons_tui.ui.toolkit.menu import Row


def held_at(view: View, spot: Spot) -> Text:
    world = view.world
    return room_contents(view.content, contents(world.unseen.get(spot) or world.rooms[spot]))


class DelveOverrides(GmOverrides):
    @property
    def view(self) -> View:
        return self.session.view

    def values(self, who: int) -> Iterable[tuple[str, Localized, int]]:
        hero = self.view.world[who]
        fields = (key for key in FIELDS if key != "mana" or max_mana(self.view.content, hero))
        return ((field, FIELDS[field], value_of(hero, field)) for field in fields)

    def grants(self, who: int) -> Iterable[tuple[Action, Text, Text]]:
        wares = self.view.content.wares.values()
        return ((Grant(who, ware.id), ware.name, ware.about) for ware in wares)

    def revocations(self, who: int) -> Iterable[Action]:
        hero = self.view.world[who]
        things = (*(item.id for item in hero.items), *(f"scroll-{one}" for one in hero.spells))
        return (Revoke(who, thing) for thing in dict.fromkeys(things))

    def own_overrides(self) -> list[Row]:
        about = _("See what the rooms nearby hold, and put in a monster, a trap or treasure.")
        return [opens_dialog(Stock.title, self._choose_room, about)]

    async def _choose_room(self) -> None:
        view, say = self.view, self.page.app.say
        world, rows = view.world, []
        here = world.group.at or ENTRANCE
        ways = {grid.neighbour(here, way): name for way, name in grid.WAYS.items()}
        for spot in sorted({**world.rooms, **world.unseen}, key=lambda at: grid.apart(at, here)):
            secret = spot in world.unseen
            about = (
                _("Players learn what it holds when they see it.")
                if secret
                else _("The party has been here: players are told at once.")
            )
            where = _("right here") if spot == world.group.at else ways.get(spot, "")
            label = join((grid.format_spot(spot), held_at(view, spot)), " ")
            callback = partial(self._choose_thing, spot)
            rows.append(Row(spot, label, callback, [(say(where), "quiet")], about))
        await self.page.open(SearchDialog(Stock.title, rows))

    async def _choose_thing(self, spot: Spot) -> None:
        content, rows = self.view.content, []
        for thing, name in stock_of(content).items():
            kind, about = _described(content, thing)
            label = join((kind, name), ": ") if kind else name
            rows.append(self.gm_action_row(Stock(*grid.coordinates(spot), (thing,)), label, about))
        await self.page.open(SearchDialog(join((Stock.title, grid.format_spot(spot)), " "), rows))


def _described(content: Content, thing: str) -> tuple[Text, Text]:
    if monster := content.monsters.get(thing):
        return _("Monster"), join(monster_facts(content, monster), "; ")
    if place := content.places.get(thing):
        kind = _("Trap") if place in content.trap else _("Obstacle")
        return "" if place in content.boon else kind, place.about
    if ware := content.wares.get(thing):
        return "", ware.about
    if event := content.events.get(thing):
        return _("Event"), event.about
    return "", _("Empties the room.") if thing == "nothing" else _("Its contents go by the depth.")
