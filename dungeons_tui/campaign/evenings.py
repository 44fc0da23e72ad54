"""A campaign is played in evenings. The first action after a long break begins the next one."""

from __future__ import annotations

import time
from contextlib import suppress
from itertools import islice

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import GM, PARTY, Seat

BREAK_SECONDS = 6 * 60 * 60
MOST_TURNS = 600  # that are read back, so that a long evening makes no campaign slow to open
_MOST_ENTRIES = 2000  # likewise, since most steps tell nothing


def _is_on_a_break(campaign: Campaign) -> bool:
    with suppress(OSError):  # a campaign that has lost its journal has no past to recall
        return time.time() - campaign.journal.path.stat().st_mtime > BREAK_SECONDS
    return False


def mark_if_due(campaign: Campaign, coming: Action) -> None:
    """Marks a new evening before this action, unless the last one has had no story yet.

    So a note or some preparation in the middle of the week does not count as an evening.
    """
    rules = campaign.game.rules.notebook()
    mark = rules.new_evening()
    if mark is None or type(coming) is type(mark) or not _is_on_a_break(campaign):
        return
    events = (e for turn in islice(campaign.told(PARTY), MOST_TURNS) for e in reversed(turn.events))
    latest = next((e for e in events if rules.weight(e) or rules.begins_evening(e)), None)
    if latest is None or not rules.begins_evening(latest):
        with suppress(RefusedError):  # the campaign is over
            campaign.act(mark, GM)


def is_coming_back(campaign: Campaign, seat: Seat) -> bool:
    """Says whether this seat has not played since a break, and so may have forgotten the story."""
    rules = campaign.game.rules.notebook()
    if rules.new_evening() is None or campaign.journal.last <= 1:
        return False
    if _is_on_a_break(campaign):
        return True
    for turn in islice(campaign.turns.told_lately(seat, _MOST_ENTRIES), MOST_TURNS):
        if any(map(rules.begins_evening, turn.events)):
            return True
        if turn.action:  # a player is shown the text of their own actions alone
            return False
    return False
