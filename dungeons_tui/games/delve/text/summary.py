"""Reports the party and its progress, in the shape that all games share."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.reports import Member, Summary
from dungeons_tui.engine.text import Text, _, join, n_
from dungeons_tui.games.delve.combat.moves import under_way
from dungeons_tui.games.delve.combat.state import Battle, foe
from dungeons_tui.games.delve.combat.weapons import arrows_left, bows, melee_weapons
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import XP_PARTS, Hero, View
from dungeons_tui.games.delve.rules.hall_of_fame import score
from dungeons_tui.games.delve.rules.rolls import luck_of
from dungeons_tui.games.delve.rules.stats import capacity, in_use, max_hp, max_mana, unlimited
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.moves import warning


def xp_note(content: Content, hero: Hero) -> Text:
    ahead = content.numbers.xp_levels[hero.level - 1 :]
    xp = describe.xp(hero.xp)
    return _("XP {xp} of {needed}", xp=xp, needed=ahead[0]) if ahead else _("XP {xp}", xp=xp)


def _notes(content: Content, hero: Hero) -> Iterator[Text]:
    if hero.stone:
        yield _("stone")
    if max_mana(content, hero):
        yield _("mana {mana}/{most}", mana=hero.mana, most=max_mana(content, hero))
    yield _("Luck {luck}", luck=luck_of(content, hero))
    yield describe.gold(hero.gold)
    yield xp_note(content, hero)


def in_effect(content: Content, hero: Hero) -> list[Text]:
    light = [_("{item} (lit)", item=content.names[hero.lit])] if hero.lit else []
    return [*(content.names[buff.source] for buff in hero.buffs), *light]


def supplies(content: Content, hero: Hero) -> Iterator[Text]:
    """Tell what a fight uses up: magic in effect, durability and arrows."""
    yield from in_effect(content, hero)
    for item in in_use(content, hero, "shield", "armour"):
        ware = content.wares[item.id]
        left = f"{ware.uses - item.worn}/{ware.uses}"
        yield join((_("shield") if ware.kind == "shield" else _("armour"), left), " ")
    if bows(content, hero):
        yield _("arrows: {number}", number=arrows_left(content, hero))


def kit_in_brief(content: Content, hero: Hero) -> Iterator[Text]:
    """List a hero's supplies and then weapons, for a line that may be cut short."""
    yield from supplies(content, hero)
    yield from (ware.name for ware in (*bows(content, hero), *melee_weapons(content, hero)))


def member(view: View, hero: Hero) -> Member:
    content = view.content
    group = view.world.group_of(hero.id)
    facts = {
        "class": hero.calling,
        "level": hero.level,
        "xp": hero.xp / XP_PARTS,
        "gold": hero.gold,
        "mana": hero.mana,
        "max_mana": max_mana(content, hero),
        "luck": luck_of(content, hero),
        "slots": None if unlimited(content, hero) else capacity(content, hero),
        "equipped": [item.id for item in hero.gear],
        "items": [item.id for item in hero.pack],
        "spells": list(hero.spells),
        "stone": hero.stone,
        "at": grid.coordinates(group.at) if group.at else None,
    }
    goods = (*in_effect(content, hero), *(describe.item_name(content, i) for i in hero.gear))
    return Member(
        hero.id,
        hero.name,
        _(
            "{calling}, level {level}",
            calling=content.names[hero.calling],
            level=hero.level,
            bearer=hero.name,
        ),
        hero.hp,
        max_hp(content, hero),
        notes=tuple(_notes(content, hero)),
        goods=goods,
        facts=facts,
    )


def _situation(view: View) -> Text:
    world, phase = view.world, view.phase
    if phase.over:
        return join((phase.title, "."), "")
    if not world.group.at and world.relic_is_home:
        return _("On the Surface. The relic is here: retire, or seek a new dungeon.")
    if not world.group.at:
        return _(
            "On the Surface. The relic is rumoured to be at {spot}.",
            spot=grid.format_spot(world.lair),
        )
    here = join((view.content.names[world.room.place], grid.format_spot(world.group.at)), " ")
    if isinstance(phase, Battle):
        fight = _("{here}: {monster}, {hp} HP.", here=here, monster=foe(view).name, hp=phase.hp)
        return join((fight, warning(view)), " ")
    if phase.kind == "at-event":
        event = view.content.events[world.room.event]
        return join((join((here, event.name), ": "), event.about), ". ")
    return join((join((here, view.content.names.get(world.room.obstacle, "")), ": "), "."), "")


def summarise(view: View) -> Summary:
    world, phase = view.world, view.phase
    explored = world.explored
    facts: dict[str, object] = {
        "at": grid.coordinates(world.group.at) if world.group.at else None,
        "lair": grid.coordinates(world.lair),
        "rooms": explored,
        "relics": world.relics,
        "depth": world.depth,
        "keeper": world.keeper or None,
    }
    if world.group.at and world.room.region:
        facts["region"] = world.room.region
    if phase.kind == "at-event":
        facts["event"] = world.room.event
    if isinstance(phase, Battle):
        facts["fight"] = {
            "monster": foe(view).id,
            "hp": phase.hp,
            "round": phase.round,
            "move": under_way(view) if world.standing else None,
        }
    rooms = n_("{n} room", "{n} rooms", explored) if explored else ""
    relics = n_("{n} relic", "{n} relics", world.relics) if world.relics else ""
    depth = _("depth {number}", number=world.depth) if world.depth > 1 else ""
    return Summary(
        progress=join((phase.title, depth, rooms, relics)),
        situation=_situation(view),
        members=tuple(member(view, world[who]) for group in world.groups for who in group.members),
        ending=phase.ending,
        score=score(view.content, world),
        facts=facts,
    )
