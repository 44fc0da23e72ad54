"""Judges a keeper's ruse for the bots: who should try it, and at what risk."""

from __future__ import annotations

from dungeons_tui.games.delve.combat.moves import monster_attack_die
from dungeons_tui.games.delve.combat.retreat import never_retreating
from dungeons_tui.games.delve.combat.ruses import Outwit
from dungeons_tui.games.delve.combat.state import foe
from dungeons_tui.games.delve.model.world import Hero, PlayOrView
from dungeons_tui.games.delve.rules.stats import in_use, packed

_SECOND_LIFE = 0.3  # what is left of the risk for a hero who carries Living Water


def _risk(now: PlayOrView, hero: Hero, times: int) -> float:
    """Estimate the chance that a hero dies first, trying again and again with a rest between."""
    wares, sides = now.content.wares, max(1, monster_attack_die(now, hero.id))
    hp = hero.hp + sum(wares[item.id].absorbs for item in in_use(now.content, hero, "armour"))
    # The one in front is struck once more, in the retreat.
    faces, parting = range(1, sides + 1), sides / 2 * (hero is now.world.standing[0])
    fatal = sum(face * times + parting >= hp for face in faces) / sides
    fatal *= _SECOND_LIFE if packed(now.content, hero, "living-water") else 1
    wins = Outwit(hero.id).chance_with_luck(now)
    dies = (1 - wins) * max(fatal, 0.01)
    return dies / (wins + dies)


def best_ruse(now: PlayOrView) -> tuple[float, Outwit] | None:
    """Return the least risk of a death that a ruse has against this monster, and whose it is."""
    ruse = foe(now).ruse
    if not ruse or never_retreating(now):
        return None
    tries = ((_risk(now, hero, ruse.times), Outwit(hero.id)) for hero in now.world.standing)
    return min(tries, key=lambda one: one[0])
