"""Converts one action into a DmD power. docs/import.md states each rule that is applied here."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from dungeons_tui.content.limits import AMOUNT
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.dmd.model.adventure import MOST_SIGHT
from dungeons_tui.games.dmd.model.compendium import Effect, Power
from dungeons_tui.importers.monsters.remarks import Remarks, rounded
from dungeons_tui.importers.monsters.statblock import Action, Condition, Part, Role
from dungeons_tui.importers.monsters.values import FEET_A_SQUARE

BEST_BONUS = 99  # as a pack allows

_DIFFICULTY_OVER_BONUS = 8  # a caster's save DC is this much above its bonus to hit
_RECHARGE_DIE = 6
_PAUSE = 3  # rounds between uses of an at-will power that would otherwise decide every fight
_EFFECTS: dict[Condition | None, str] = {
    "stunned": "stunned",
    "restrained": "restrained",
    "frightened": "frightened",
    "poisoned": "poisoned",
    "blind": "blinded",
}
_DRAINS = re.compile(r"regains hit points equal|восстанавливает[^.]{0,30}хит[^.]{0,20}равн")
_SWALLOWS = re.compile("swallow|проглат|проглоч")


class Converted(NamedTuple):
    """Holds a power, the effect that was made for it, and the roles of the figures that it uses."""

    power: Power
    effect: Effect | None
    used: set[Role]


def _cells(feet: float, remarks: Remarks) -> int:
    return remarks.held(_("Range"), max(1, rounded(feet / FEET_A_SQUARE)), 1, MOST_SIGHT)


def _aim(action: Action, remarks: Remarks) -> dict[str, Any]:
    area, far = action.area, max(action.reach, action.range)
    if area is None:
        return {"aim": "ally" if is_healing(action) else "enemy", "range": _cells(far, remarks)}
    if area.shape in ("cone", "line"):
        return {"aim": "cell", "shape": area.shape, "range": _cells(area.feet, remarks)}
    radius = _cells(area.feet / 2 if area.shape == "cube" else area.feet, remarks)
    friends = "allies" if is_healing(action) else None
    if area.shape == "around" or not far:
        return {"aim": "self", "radius": radius, "only": friends or "enemies"}
    return {
        "aim": "cell",
        "range": _cells(far, remarks),
        "radius": radius,
        "only": friends or "all",
    }


def _limits(action: Action) -> dict[str, Any]:
    if action.uses:
        return {"uses": min(action.uses, AMOUNT[-1])}
    if action.recharge:  # the average wait for the die to show one of its faces
        return {"recharge": rounded(_RECHARGE_DIE / (_RECHARGE_DIE + 1 - action.recharge))}
    disables = action.condition == "stunned" or not _parts(action)
    return {"recharge": _PAUSE} if disables and action.to_hit is None else {}


def _is_hit_then_save(action: Action) -> bool:
    return bool(action.save and action.to_hit is not None)


def _parts(action: Action) -> tuple[Part, ...]:
    """Convert an action's damage.

    A save that follows a hit, as against venom, is taken to fail half of the time.
    """
    if not (save := action.save):
        return action.damage
    share = (0.75 if save.half else 0.5) if _is_hit_then_save(action) else 1
    return (*action.damage, *(Part(rounded(amount * share), word) for amount, word in save.damage))


def _roll(action: Action, remarks: Remarks) -> dict[str, Any]:
    to_hit, save = action.to_hit, action.save
    if _is_hit_then_save(action):
        remarks.approximated(_("A save after a hit is taken to fail half of the time"))
    elif save:
        remarks.approximated(_("A save is an attack roll, with a bonus of its DC − 8"))
        to_hit = save.difficulty - _DIFFICULTY_OVER_BONUS
    if to_hit is None:
        return {}
    return {
        "attack": True,
        "to_hit": remarks.held(_("Attack"), to_hit, -BEST_BONUS, BEST_BONUS),
        "half": bool(save and save.half and save.damage and action.to_hit is None),
    }


def _ongoing(action: Action) -> tuple[Part, ...]:
    """Convert damage that recurs. What a swallowed creature takes each turn is the GM's to deal."""
    return () if action.ongoing and _SWALLOWS.search(action.entry.text.lower()) else action.ongoing


def _condition(action: Action) -> str:
    """Convert an action's condition.

    A stun on every hit would keep a hero out of the whole fight, so it only slows.
    """
    every_hit = action.to_hit is not None and not (action.uses or action.recharge)
    effect = _EFFECTS.get(action.condition, "")
    return "slowed" if effect == "stunned" and every_hit else effect


def is_healing(action: Action) -> bool:
    return bool(action.heal) and not (action.damage or action.save or action.to_hit is not None)


def does_something(action: Action) -> bool:
    rolls = action.save or action.to_hit is not None
    harms = _parts(action) or (rolls and (action.condition or _ongoing(action)))
    return bool(harms) or is_healing(action)


def is_plain_blow(action: Action) -> bool:
    """Tells whether a creature's fist does all that the action does."""
    riders = action.condition or _ongoing(action) or (action.save and action.save.damage)
    limited = action.uses or action.recharge
    far = action.area or max(action.reach, action.range) > FEET_A_SQUARE
    return not (riders or limited or far)


def as_power(action: Action, key: str, name: Localized, remarks: Remarks) -> Converted:
    """Convert an action into a power.

    An action with neither a bonus to hit nor a save becomes a power that cannot miss.
    """
    used: set[Role] = {"to_hit", "distance", "area", "limit", "damage", "save_damage"}
    effect, own = _condition(action), None
    rounds = 1 if action.to_hit is not None or effect == "stunned" else 2
    if ongoing := _ongoing(action):
        own = Effect(key, name, harmful=True, harm=remarks.damage(ongoing, AMOUNT[-1]))
        effect, rounds = key, 1 if _is_hit_then_save(action) else 2
        used.add("ongoing")
    prone = action.condition == "prone"
    if action.save and (action.to_hit is None or action.save.damage or effect or prone):
        used.add("save")
    else:
        action = action._replace(save=None)
    if is_healing(action):
        used.add("heal")
    power = Power(
        key,
        name,
        bonus=action.is_extra,
        damage=remarks.damage(_parts(action)),
        drain=bool(action.damage and _DRAINS.search(action.entry.text.lower())),
        heal=min(action.heal, AMOUNT[-1]) if is_healing(action) else 0,
        prone=prone,
        effect=effect,
        rounds=rounds if effect else 1,
        **_aim(action, remarks),
        **_limits(action),
        **_roll(action, remarks),
    )
    return Converted(power, own, used)
