"""Defines the types of argument that Expedition's actions are written with."""

from __future__ import annotations

from collections.abc import Mapping

from dungeons_tui.content.records import Named
from dungeons_tui.engine.grammar import ArgumentType, CharacterArgument, Number, OneOf
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.expedition.model.world import View


def _roster(view: View) -> dict[int, str]:
    return {character.id: character.name for character in view.world.characters}


def names(catalogue: Mapping[str, Named]) -> dict[str, Localized]:
    return {key: named.name for key, named in catalogue.items()}


WHO = CharacterArgument(_("WHO"), _roster)
WHOM = CharacterArgument(_("WHOM"), _roster)
NAME = ArgumentType(_("NAME"))
COINS = Number(_("COINS"))
RACE = OneOf(_("RACE"), lambda view: names(view.content.races))
CLASS = OneOf(_("CLASS"), lambda view: names(view.content.classes))
WARE = OneOf(_("WARE"), lambda view: names(view.content.wares))
ITEM = OneOf(_("ITEM"), lambda view: names(view.content.items))
