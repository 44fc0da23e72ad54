"""Kills the real program while it plays in a terminal, and checks that nothing shown is lost."""

from __future__ import annotations

import re
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.files import file_stamp
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.state import GM
from dungeons_tui.games.dmd.combat.end_turn import EndTurn
from dungeons_tui.storage import paths
from scripts.soak.common import assert_intact, campaign_in_progress, game_for, offered
from scripts.terminal import Terminal

WAYS = ("app", "plain", "act")

# The GM narrates numbered marks. They are typed with a backslash and shown without one, so the
# echo of what is typed is never taken for its result.
_TYPED, _SHOWN = r'narrate "mark\"{}!"', r'mark"(\d+)!'
_READY = {"app": " help ", "plain": "\n> "}  # the footer, or the prompt
_PATIENCE = 60


def kill(seed: int, count: int) -> Counter[str]:
    rng, way = Random(seed), WAYS[seed % len(WAYS)]
    seen: Counter[str] = Counter()
    campaign = campaign_in_progress(
        "tale", game_for(seed + seed // len(WAYS)), rng, rng.randrange(12)
    )
    campaign.close()
    for _kill in range(count):
        before = [turn.action for turn in campaign.history(GM)]
        lines, marks = _script(campaign, rng, 1 if way == "act" else rng.randint(1, 4))
        shown = _play_and_kill(way, campaign.path, lines, marks, rng, seen)
        with Campaign.open(campaign.path) as campaign:  # so the lock is free
            seen["with the save behind the journal"] += (
                campaign.header.entry < campaign.journal.last
            )
            assert_intact(campaign)
            now = [turn.action for turn in campaign.history(GM)]
        assert now[-len(before) :] == before, "earlier actions were lost"
        kept = {int(mark) for mark in re.findall(_SHOWN, "".join(now).replace("\\", ""))}
        assert shown <= kept, f"shown by {way}, and then lost: the marks {shown - kept}"
        seen.update({way: 1, "marks shown": len(shown & {*marks})})
        seen["actions kept"] += len(now) - len(before)
    return seen


def _script(campaign: Campaign, rng: Random, count: int) -> tuple[list[list[str]], list[int]]:
    """List the lines to type for each mark: some play, which a copy has tried, and the mark."""
    lines, marks = [], []
    with campaign.copy(paths.save_path(f"trial {rng.getrandbits(32)}")) as trial:
        for _mark in range(count):
            action = offered(trial.game, view := trial.view(GM), rng)
            offer = Offer(trial.game, view, action) if action and count > 1 else None
            skip = offer and (offer.action.final or offer.action.caution(view) or offer.risky)
            skip = skip or isinstance(action, EndTurn)  # the app may have ended a spent turn
            play = [trial.command(offer.text, GM).action] if offer and not skip else []
            if trial.over and play:
                trial.undo(GM)
                play = []
            marks.append(rng.randrange(10**6))
            lines.append([*play, _TYPED.format(marks[-1])])
    return lines, marks


def _play_and_kill(
    way: str, path: Path, lines: list[list[str]], marks: list[int], rng: Random, seen: Counter[str]
) -> set[int]:
    """Type the script, kill the program part way, and return the marks that it showed."""
    arguments = {"app": ["play"], "plain": ["play", "--plain"], "act": ["act"]}[way]
    command = [sys.executable, "-m", "dungeons_tui", *arguments, str(path), "--seat", "gm"]
    with Terminal([*command, *lines[0][-1:] * (way == "act")], {}, (120, 40)) as terminal:

        def type_in(some: list[str]) -> None:
            terminal.send(*(f"{':' * (way == 'app')}{line}\r" for line in some))

        def shown() -> set[int]:
            return {int(mark) for mark in re.findall(_SHOWN.encode(), terminal.received)}

        def is_shown(mark: int) -> bool:
            return mark in shown()

        moment = rng.choices(("start", "play", "journal", "mark", "save"), (1, 2, 2, 2, 3))[0]
        if moment != "start" and way != "act":
            _until(terminal, lambda: _READY[way].encode() in terminal.received)
            for some, mark in zip(lines[:-1], marks, strict=False):
                type_in(some)
                _until(terminal, partial(is_shown, mark))
        watched = (path, paths.backup_of(path)) if moment == "save" else (paths.journal_of(path),)
        stamps = [*map(file_stamp, watched)]
        if moment != "start" and way != "act":
            type_in(lines[-1])
        if moment == "mark":
            _until(terminal, partial(is_shown, marks[-1]))
        elif moment in ("journal", "save"):
            _until(terminal, lambda: [*map(file_stamp, watched)] != stamps)
        slow = moment == "start" or (moment, way) == ("play", "act")
        time.sleep(rng.uniform(0, 0.6 if slow else 0.05 if moment == "play" else 0.002))
        seen["that had ended already"] += terminal.process.poll() is not None
        terminal.process.kill()
        assert terminal.process.wait() in (0, -9), terminal.text
        terminal.listen(0.05, 0.05)
        return shown()


def _until(terminal: Terminal, happened: Callable[[], bool]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while True:
        over = terminal.process.poll() is not None or time.monotonic() > deadline
        terminal.listen(0.0005, 0.0005)
        if happened():
            return
        assert not over, f"the program did not go on:\n{terminal.text}"
