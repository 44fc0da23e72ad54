"""Delve's offers, arranged for the eye. What concerns a thing is in the inventory instead."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve import wording
from dungeons_tui.games.delve.battle import fighting, foe_target
from dungeons_tui.games.delve.gear import effect_of
from dungeons_tui.games.delve.magic import Cast, Use
from dungeons_tui.games.delve.weapons import bolt_die
from dungeons_tui.ui.widgets.menu import Heading, Row, Rows

if TYPE_CHECKING:
    from dungeons_tui.ui.delve.table import DelveTable

_FIRST = ("descend", "attack", "explore", "go", "home", "back", "retreat", "slip", "join")
_OWN = ("cross", "shoot", "soothe", "cast", "use", "light")
_FORMATION = ("order", "split")
_LAST = ("wait", "switch", "recall", "forget", "anew", "retire")


def choices(table: DelveTable) -> Rows:
    view, offers = table.view, table.sitting.now.offers
    by_verb: dict[str, list[Offer]] = {}
    for offer in offers:
        by_verb.setdefault(offer.action.kind, []).append(offer)
    rows: list[Row | Heading] = [table.row(offer) for offer in by_verb.get("cross", [])[:1]]
    rows += (table.row(offer) for verb in _FIRST for offer in by_verb.get(verb, ()))
    if picks := by_verb.get("pick"):
        rows.append(table.folded("pick", _("Pick a lock…"), picks, lambda offer: offer.title))
    if takes := by_verb.get("take"):
        rows.append(table.folded("take", _("Pick up…"), takes, lambda offer: offer.title))
    if "explore" in by_verb:
        rows.append(
            Row(
                "travel",
                _("Travel to…"),
                table.action_travel,
                about=_("Any room that a safe way leads to."),
            )
        )
    if "descend" in by_verb:
        rows.append(
            Row(
                "shop",
                _("Shop…"),
                table.action_shop,
                about=_("Weapons, armour, potions, scrolls and staffs."),
            )
        )
    pack = Row(
        "pack", _("Inventory…"), table.action_inventory, about=_("Equip, use, give or drop things.")
    )
    rows += [] if fighting(view) else [pack]
    # In a fight every hero's options matter at once; elsewhere the selected hero's are enough.
    heroes = view.world.standing if fighting(view) else [view.world[table.member.id]]
    for hero in heroes:
        own = [
            o for verb in _OWN + _FORMATION for o in by_verb.get(verb, ()) if _owner(o) == hero.id
        ]
        if listed := list(_own_rows(table, own)):
            rows += [Heading(hero.name, "" if fighting(view) else "◂ ▸"), *listed]
    last = [table.row(offer) for verb in _LAST for offer in by_verb.get(verb, ())]
    last += [pack] if fighting(view) else []
    rows += [Heading(_("The whole party")), *last] if last else []
    return rows


def _owner(offer: Offer) -> int:
    heroes: Sequence[int] = getattr(offer.action, "heroes", ())
    return heroes[0] if heroes else getattr(offer.action, "who", 0)


def _own_rows(table: DelveTable, offers: list[Offer]) -> Iterator[Row]:
    view = table.view
    works: dict[object, list[Offer]] = {}
    for offer in offers:
        action = offer.action
        if not isinstance(action, Cast | Use):
            works[action] = [offer]
        elif action.magic(view).when in ("any", "fight" if fighting(view) else view.phase.kind):
            works.setdefault(evolve(action, target=0, aim=""), []).append(offer)
    for key, aimed in works.items():
        source = getattr(aimed[0].action, "source", "")
        label = join((view.content.names[source], "…"), "") if source else ""
        yield table.folded(key, label, aimed, _with_damage)


def _with_damage(offer: Offer) -> Text:
    view, action = offer.view, offer.action
    if isinstance(action, Cast | Use) and fighting(view):
        effect = effect_of(view.content, action.source)
        if effect.kind == "bolt":
            sides = bolt_die(effect, foe_target(view))
            return join((offer.label, wording.dice(sides) if sides else "0"), " ")
        if monster := view.content.monsters.get(action.aim):
            return join(
                (
                    monster.name,
                    _("{amount} HP", amount=monster.hp),
                    wording.dice(monster.element_die or monster.die),
                )
            )
    return offer.label
