"""The coach and the bots make a hero's level choices in the same way."""

from __future__ import annotations

from collections.abc import Iterator

from dungeons_tui.engine.ai.coach import Advice
from dungeons_tui.engine.text import _
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.world import View
from dungeons_tui.games.dmd.rules.levelling import offered


def _heals_others(book: Compendium, key: str) -> bool:
    power = book.powers.get(key)
    return power is not None and power.heal > 0 and (power.aim != "self" or power.is_area)


def advice(view: View) -> Iterator[Advice]:
    """Advises healing if no other hero has any, and otherwise the option that is listed first."""
    book, options = view.content.book, offered(view)
    for option in (option for option in options if _heals_others(book, option.what)):
        others = (one for one in view.world.party if one.id != option.who)
        if not any(_heals_others(book, key) for one in others for key in one.powers):
            yield Advice(option, _("Nobody else in the party can heal."))
    yield from (Advice(option, _("It is this calling's usual choice.")) for option in options)
