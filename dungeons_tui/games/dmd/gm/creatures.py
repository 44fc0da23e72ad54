"""With these actions the GM adds, moves, hides and removes creatures."""

from __future__ import annotations

from attrs import field, frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.gm_actions import GmAction
from dungeons_tui.engine.grammar import Amount, FreeText, OneOf, arg, more_targets
from dungeons_tui.engine.refusals import MAX_NAME, new_name_refusal, party_limit
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.authoring.validation import MOST_CREATURES
from dungeons_tui.games.dmd.combat import setup, turns
from dungeons_tui.games.dmd.gm.targets import OnSeveral
from dungeons_tui.games.dmd.map import placement
from dungeons_tui.games.dmd.map.fog import report, update_fog
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid, occupied
from dungeons_tui.games.dmd.map.tiles import STANDABLE
from dungeons_tui.games.dmd.model.adventure import NOWHERE, Placed
from dungeons_tui.games.dmd.model.enums import Cell
from dungeons_tui.games.dmd.model.world import Creature, Play, PlayOrView, View
from dungeons_tui.games.dmd.rules import characters
from dungeons_tui.games.dmd.rules.actions import (
    NOT_TO_A_HERO,
    OnCreature,
    off_the_map,
    unreadable_refusal,
)
from dungeons_tui.games.dmd.story.scenes import Cue
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.games.dmd.text.events import Note

MOST_HEROES = 32
_COUNT = Amount(_("COUNT"), 1, 50)
ALLY = Localized("ally", "союзник")
_MODIFIER = arguments.fixed(_("HOW"), {"hidden": Localized("hidden", "скрыто"), "ally": ALLY})
_KIND = OneOf(_("CREATURE"), lambda view: {k.id: k.name for k in view.content.book.creature})


def _no_room(view: View, count: int, at: Cell) -> Text | None:
    world = view.world
    if at != NOWHERE and (refusal := off_the_map(view, at)):
        return refusal
    room = MOST_CREATURES - len(world.creatures)
    if has_grid(view, world.stage):
        grid = grid_of(view, world.stage)
        free = sum(grid.numbered.flags(STANDABLE)) - len(occupied(view, world.stage))
        room = min(room, free - sum(grid[cell] in STANDABLE for cell in grid.solid))
    return None if count <= room else _("There is no room for so many.")


def _add_copies(play: Play, model: Creature, count: int, at: Cell, how: tuple[str, ...]) -> None:
    place, added = play.world.stage, range(play.world.next_id, play.world.next_id + count)
    if at == NOWHERE and has_grid(play, place):
        near = next((one.at for one in play.world.party if one.place == place), NOWHERE)
        at = setup.across_from(play, place, near)
    model = evolve(model, side="allies" if "ally" in how else "enemies", hidden="hidden" in how)
    for who in added:
        play.world = play.world.with_new(evolve(model, id=who))
    placement.gather(play, [play.world[who] for who in added], place, at)
    update_fog(play)
    play.emit(Note("adds", names=tuple(map(play.world.label, added)), audience=()))
    if play.world.fighting:
        turns.join_late(play, *added)


@frozen
class Add(GmAction):
    verb = Localized("add", "добавить")
    title = _("Add creatures")
    what: str = arg(_KIND)
    count: int = arg(_COUNT, 1, skippable=True)
    at: Cell = arg(arguments.CELL, NOWHERE, skippable=True)
    how: tuple[str, ...] = arg(_MODIFIER, (), skippable=True)

    def refusal(self, view: View) -> Text | None:
        return _no_room(view, self.count, self.at)

    def run(self, play: Play) -> None:
        model = characters.new_npc(play.content.book, Placed(self.what), 0, "")
        _add_copies(play, model, self.count, self.at, self.how)


@frozen
class Create(GmAction):
    """This adds a creature from a few typed numbers. `set` gives it anything more."""

    verb = Localized("create", "создать")
    title = _("Type in a creature")
    name: str = arg(FreeText(_("NAME"), MAX_NAME))
    hp: int = arg(Amount(_("HP"), 1))
    defence: int = arg(Amount(_("DEFENCE")))
    damage: int = arg(Amount(_("DAMAGE")), 1)
    count: int = arg(_COUNT, 1, skippable=True)
    at: Cell = arg(arguments.CELL, NOWHERE, skippable=True)
    how: tuple[str, ...] = arg(_MODIFIER, (), skippable=True)

    def refusal(self, view: View) -> Text | None:
        return naming_refusal(view, self.name) or _no_room(view, self.count, self.at)

    def run(self, play: Play) -> None:
        name = Localized(self.name)
        # A number would tell of a namesake that the party has not met.
        nameless = self.count > 1 or any(o.met and o.name == name for o in play.world.creatures)
        model = Creature(0, name, self.hp, self.hp, self.defence, languages=("common",))
        model = evolve(model, fist={"bludgeoning": self.damage}, nameless=nameless)
        _add_copies(play, model, self.count, self.at, self.how)


def naming_refusal(now: PlayOrView, name: str, but: int = 0) -> Text | None:
    if name.startswith("#"):
        return _("A name cannot begin with #.")
    taken = (one.name.en for one in now.world.heroes if one.id != but)
    return new_name_refusal(name, taken, seated=False)


@frozen
class Recruit(GmAction):
    verb = Localized("recruit", "принять")
    title = _("Bring in a new hero")
    spec: str = arg(FreeText(_("NAME:CALLING"), 100), rest=True)

    def _hero(self, now: PlayOrView) -> Creature:
        world = now.world
        taken, level = (one.name.en for one in world.heroes), world.leader.level
        return characters.new_hero(now.content.book, self.spec, world.next_id, taken, level)

    def refusal(self, view: View) -> Text | None:
        if len(view.world.party) >= MOST_HEROES:
            return party_limit(MOST_HEROES)
        return unreadable_refusal(lambda: self._hero(view))

    def run(self, play: Play) -> None:
        world, hero = play.world, self._hero(play)
        play.world = world.with_new(hero)
        place = world.fight.place or world.leader.place
        near = world.leader.at if world.leader.place == place else NOWHERE
        placement.put(play, hero.id, place, near)
        report(play, Note("follows"), play.world[hero.id])
        if world.fighting:
            turns.join_late(play, hero.id)


@frozen
class Put(OnCreature):
    """This moves a creature into the location on the table, whatever lies between."""

    verb = Localized("put", "поставить")
    title = _("Move")
    at: Cell = arg(arguments.CELL, NOWHERE)

    def refusal(self, view: View) -> Text | None:
        if self.at == NOWHERE:
            return None
        if refusal := off_the_map(view, self.at):
            return refusal
        place = view.world.stage
        free = grid_of(view, place).standable(self.at)
        return None if free and self.at not in occupied(view, place) else _("That cell is taken.")

    def run(self, play: Play) -> None:
        before = play.world[self.who]
        placement.put(play, self.who, play.world.stage, self.at)
        update_fog(play)
        report(play, Note("places"), play.world[self.who])
        if before.hero and play.world.fighting and self.who not in play.world.fight.order:
            turns.join_late(play, self.who)


@frozen
class Send(GmAction):
    """This sends the named creatures, or else the whole party, to a location."""

    verb = Localized("send", "отправить")
    title = _("Send the party to a location")
    any_time = False
    to: str = arg(arguments.PLACE)
    names: tuple[int, ...] = arg(arguments.WHO, ())

    def run(self, play: Play) -> None:
        named = [play.world[who] for who in dict.fromkeys(self.names)]
        going = named or placement.party_with_followers(play.world)
        if heroes := [one.id for one in going if one.hero]:
            placement.arrive(play, going, self.to)
            play.then(Cue("enter", heroes[0]))
            return
        for one in going:
            report(play, Note("places"), one)
            placement.put(play, one.id, self.to, NOWHERE)


@frozen
class OnNpcs(OnSeveral):
    """Serves as the base of the GM's verbs that take several NPCs.

    For these verbs, `all` is every NPC on the table but the party's followers.
    """

    who: int = arg(arguments.NPCS)
    more: tuple[int, ...] = field(default=(), kw_only=True, metadata=more_targets(arguments.NPCS))

    def refusal(self, view: View) -> Text | None:
        return NOT_TO_A_HERO if any(view.world[who].hero for who in self.targets) else None


@frozen
class Hide(OnNpcs):
    verb = Localized("hide", "скрыть")
    title = _("Hide")

    def change(self, play: Play, one: Creature) -> None:
        play.world = play.world.put(evolve(one, hidden=True))
        report(play, Note("hides", audience=()), one)


@frozen
class Reveal(OnNpcs):
    """This unhides creatures. They show if they are in sight; `unfog` brings cells into it."""

    verb = Localized("reveal", "показать")
    title = _("Reveal")

    def change(self, play: Play, one: Creature) -> None:
        play.world = play.world.put(evolve(one, hidden=False))
        update_fog(play)
        report(play, Note("reveals"), play.world[one.id])


@frozen
class Remove(OnNpcs):
    verb = Localized("remove", "убрать")
    title = _("Remove")

    def change(self, play: Play, one: Creature) -> None:
        report(play, Note("removes"), one)
        setup.remove(play, one.id)


@frozen
class Disclose(OnNpcs):
    verb = Localized("disclose", "раскрыть")
    title = _("Show its numbers")

    def change(self, play: Play, one: Creature) -> None:
        play.world = play.world.put(evolve(one, disclosed=True, sized_up=True))
        report(play, Note("discloses"), one)


@frozen
class Bench(OnSeveral):
    verb = Localized("bench", "отстранить")
    title = _("Keep out of battle")

    def change(self, play: Play, one: Creature) -> None:
        turns.remove_from_order(play, one.id)
        play.world = play.world.put(evolve(play.world[one.id], bystander=True))
        if one.fled:
            placement.put(play, one.id, one.place, one.at)
        report(play, Note("benches"), one)


@frozen
class Involve(OnSeveral):
    verb = Localized("involve", "вовлечь")
    title = _("Let it take part in battle")

    def change(self, play: Play, one: Creature) -> None:
        fight = play.world.fight
        play.world = play.world.put(evolve(one, bystander=False))
        report(play, Note("involves"), one)
        if fight.place and one.id not in fight.order:
            if one.fled or one.place != fight.place:
                placement.put(play, one.id, fight.place, NOWHERE)
            update_fog(play)
            turns.join_late(play, one.id)
