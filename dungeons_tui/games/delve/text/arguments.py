"""Defines the types of argument that Delve's actions are written with."""

from __future__ import annotations

import re

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.grammar import AnyView, ArgumentType, CharacterArgument, OneOf
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.delve.map.grid import WAYS
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import View
from dungeons_tui.games.delve.text.describe import ELEMENTS

CHEST = "chest"
FLIGHT = "flight"
LOCKS = {**WAYS, CHEST: Localized(CHEST, "сундук")}


class _Coordinate(ArgumentType):
    def read(self, word: str, view: AnyView) -> int:
        if not re.fullmatch("[-−+]?[0-9]{1,3}", word):
            raise InvalidError(
                _("{what}: “{word}” is not a coordinate.", what=self.name, word=word)
            )
        return int(word.replace("−", "-"))


def _roster(view: View) -> dict[int, str]:
    return {hero.id: hero.name for hero in view.world.heroes}


def aims(content: Content) -> dict[str, Localized]:
    """Return what a spell or an item can be aimed at, besides a hero."""
    staffs = {key: ware.name for key, ware in content.wares.items() if ware.kind == "staff"}
    monsters = {monster.id: monster.name for monster in content.monster}
    return {**LOCKS, FLIGHT: Localized(FLIGHT, "бегство"), **ELEMENTS, **monsters, **staffs}


WHO = CharacterArgument(_("WHO"), _roster)
WHOM = CharacterArgument(_("WHOM"), _roster)
WAY = OneOf(_("WAY"), lambda view: WAYS)
LOCK = OneOf(_("LOCK"), lambda view: LOCKS)
AIM = OneOf(_("AIM"), lambda view: aims(view.content))
ITEM = OneOf(_("ITEM"), lambda view: {key: w.name for key, w in view.content.wares.items()})
SPELL = OneOf(_("SPELL"), lambda view: {spell.id: spell.name for spell in view.content.spell})
X, Y = _Coordinate("X"), _Coordinate("Y")
