"""These checks find the fields of a power that do not fit together, in packs and adventures."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.model.compendium import Compendium, Power

MOST_ATTACKS = 12  # in a routine


def _is_one_attack(power: Power) -> bool:
    return power.aim == "enemy" and not (power.is_area or power.routine or power.blink)


def misfits(book: Compendium, power: Power) -> Iterator[tuple[str, Text]]:
    """Yields each field that is at odds with the rest, and why."""
    if power.shape != "burst" and (power.aim != "cell" or power.radius):
        yield "shape", _('a cone or a line needs aim = "cell", and no radius')
    if power.recharge and power.uses:
        yield "recharge", _("a power has either uses or a recharge")
    if power.routine and (power.aim != "enemy" or power.is_area or power.blink):
        yield "routine", _("a routine is aimed at one enemy")
    for key in dict.fromkeys(power.routine):
        if key in book.powers and not _is_one_attack(book.powers[key]):
            yield "routine", _("“{key}” is not a single attack on one enemy", key=key)
