"""These functions apply damage and resistance to it, healing, knockouts and timed effects."""

from __future__ import annotations

from collections.abc import Callable, Collection

from dungeons_tui.engine.copying import evolve
from dungeons_tui.games.dmd.map.fog import is_seen, report
from dungeons_tui.games.dmd.map.grid import grid_of, has_grid, occupied
from dungeons_tui.games.dmd.model.compendium import NO_TEXT, SEARED
from dungeons_tui.games.dmd.model.enums import Affinity, Damage, DamageType
from dungeons_tui.games.dmd.model.world import Creature, Play, Timed
from dungeons_tui.games.dmd.rules import characters, stats
from dungeons_tui.games.dmd.rules.rolls import CRITICAL, HIT, MISS, has_secret_numbers
from dungeons_tui.games.dmd.text.events import Healed, Hurt, Note, Wound

_HALVES = {MISS: 1, HIT: 2, CRITICAL: 4}  # of the damage


def after_resistances(amount: int, affinities: Collection[Affinity]) -> int:
    """Returns the damage that gets through. Vulnerability doubles before resistance halves."""
    doubled = amount * 2 if "vulnerable" in affinities else amount
    return 0 if "immune" in affinities else doubled // 2 if "resistant" in affinities else doubled


def _wound(kind: DamageType, amount: int, affinities: tuple[Affinity, ...]) -> Wound:
    first = next(iter(affinities), None)
    return Wound(kind, after_resistances(amount, affinities), first, affinities[1:])


def hurt(play: Play, who: int, damage: Damage, *, result: int = HIT, least: int = 0) -> int:
    """Deals damage type by type, leaving at least `least` HP. Returns the HP lost.

    A critical hit doubles it. A miss that still hurts halves it, and fells nobody outright.
    """
    one = play.world[who]
    if not (damage and one.hp):
        return 0
    affinities = stats.affinities(play.content.book, one)
    wounds = tuple(
        _wound(kind, amount * _HALVES[result] // 2, affinities.get(kind, ()))
        for kind, amount in damage.items()
    )
    felled = result != MISS and any("defenceless" in wound.affinities for wound in wounds)
    hp = max(least, 0 if felled else one.hp - sum(wound.amount for wound in wounds))
    at_work = (w for w in wounds if one.affinities.get(w.type, w.affinity) in w.affinities)
    shown = (w.type for w in at_work if not one.hero and is_seen(play, one))
    play.world = play.world.put(evolve(one, learnt=tuple(dict.fromkeys((*one.learnt, *shown)))))
    report(play, Hurt(wounds, hp, one.side == "allies", secret=has_secret_numbers(one)), one)
    set_hp(play, who, hp)
    if hp:
        _stop_regeneration(play, who, {wound.type for wound in wounds if wound.amount})
        _enter_stages(play, who)
    return one.hp - hp


def _stop_regeneration(play: Play, who: int, taken: set[DamageType]) -> None:
    effects = stats.effects(play.content.book, play.world[who])
    if any(taken.intersection(effect.stopped_by) for effect in effects):
        add_effect(play, who, Timed(SEARED, 2, who))  # so it outlasts the start of one turn


def _enter_stages(play: Play, who: int) -> None:
    book = play.content.book
    kind = None if play.world[who].hero else book.kinds.get(play.world[who].kind)
    for stage in kind.stage if kind else ():
        one = play.world[who]
        if one.hp * 100 <= one.max_hp * stage.at and stage.trait not in one.traits:
            changed = evolve(one, traits=(*one.traits, stage.trait))
            set_effects(play, characters.with_powers(book, changed, stage.powers))
            if stage.text != NO_TEXT:
                report(play, Note("changes", stage.text), one)
            report(play, Note("gains", book.name(stage.trait)), one)


def heal(play: Play, who: int, amount: int) -> None:
    one = play.world[who]
    if amount and not one.dead:
        hp = min(one.max_hp, one.hp + amount)
        report(play, Healed(amount, hp, secret=has_secret_numbers(one)), one)
        set_hp(play, who, hp)


def set_hp(play: Play, who: int, hp: int) -> None:
    one = play.world[who]
    if one.hp and not hp:
        play.world = play.world.put(evolve(one, hp=0, effects=(), prone=False))
        report(play, Note("knocked-out"), one)
    elif hp and not one.hp:
        play.world = play.world.put(moved_to_free_cell(play, evolve(one, hp=hp, dead=False)))
        report(play, Note("comes-to"), one)
    else:
        play.world = play.world.put(evolve(one, hp=hp))


def moved_to_free_cell(play: Play, one: Creature) -> Creature:
    """Returns the creature, moved aside if its cell is taken or a door has shut on it."""
    if not has_grid(play, one.place):
        return one
    cells = grid_of(play, one.place).free_cells_near(one.at, occupied(play, one.place, one.id))
    return evolve(one, at=next(cells))


def knock_down(play: Play, who: int) -> None:
    one = play.world[who]
    if one.hp and not one.prone:
        play.world = play.world.put(evolve(one, prone=True))
        report(play, Note("prone"), one)


def add_effect(play: Play, who: int, timed: Timed) -> None:
    """Puts an effect on a creature. It replaces the same effect, and does not stack."""
    one, book = play.world[who], play.content.book
    others = tuple(old for old in one.effects if old.effect != timed.effect)
    set_effects(play, evolve(one, effects=(*others, timed)))
    report(play, Note("gains", book.name(timed.effect)), one)


def remove_effect(play: Play, who: int, ends: Callable[[Timed], bool]) -> None:
    one = play.world[who]
    for timed in filter(ends, one.effects):
        report(play, Note("wears-off", play.content.book.name(timed.effect)), one)
    set_effects(play, evolve(one, effects=tuple(timed for timed in one.effects if not ends(timed))))


def set_effects(play: Play, changed: Creature) -> None:
    """Stores a changed creature. A new speed changes the movement left of its turn."""
    book, fight = play.content.book, play.world.fight
    gain = stats.speed(book, changed) - stats.speed(book, play.world[changed.id])
    play.world = play.world.put(changed)
    if gain and fight.turn == changed.id:
        play.world = play.world.with_fight(evolve(fight, movement=max(0, fight.movement + gain)))
    elif gain and (other := fight.other_turn) and other.who == changed.id:
        other = evolve(other, movement=max(0, other.movement + gain))
        play.world = play.world.with_fight(evolve(fight, other_turn=other))
