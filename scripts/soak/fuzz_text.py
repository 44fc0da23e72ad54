"""Types random text, and checks that it gives a result or a clear refusal."""

from __future__ import annotations

from collections import Counter
from random import Random

from dungeons_tui.content.language import translator
from dungeons_tui.engine.dice.notation import MAX_ROLLED, MAX_SIDES, roll_expression
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.state import GM, PARTY, WATCH, Seat
from dungeons_tui.seat.local import Session
from dungeons_tui.textmode.interpreter import Interpreter
from scripts.soak.common import (
    assert_intact,
    create,
    game_for,
    in_words,
    play_bot_moves,
    said,
    typed,
)
from scripts.soak.mutations import ODD_TEXTS, with_odd_words
from scripts.soak.sandbox import cap_memory, in_time

_TEXTS_A_CAMPAIGN = 500
_TEXT_COMMANDS = (
    "/look",
    "/import Eft: AC 13, HP 9, Jab +4 (1d6 fire)",
    "/party",
    "/explain 1",
    "/rules map",
    "/log 3",
    "/refused",
    "undo",
    "1",
    "yes",
)
_SIGNS = (*"dddкд++-−x*× 0123466", "kh", "kl", "d6", "2d20", "100", "1000", "1000000", "\ud800")
_SIGNS += (*"(){},/!%<>=#kprf–", "dl", "rr", "ro", "mi", "cs", "[fire]", " adv", " stealth")


def actions(seed: int, count: int) -> Counter[str]:
    rng = Random(seed)
    seen: Counter[str] = Counter()
    cap_memory()
    for start in range(0, count, _TEXTS_A_CAMPAIGN):
        with create(str(start), game_for(seed), rng, real_dice=rng.random() < 0.2) as campaign:
            game = campaign.game
            for _text in range(min(_TEXTS_A_CAMPAIGN, count - start)):
                play_bot_moves(campaign, rng, rng.random() < 0.1)
                if campaign.over and campaign.undo_refusal(GM) is None:
                    campaign.undo(GM)
                seat = rng.choice((GM, GM, GM, PARTY, PARTY, WATCH, Seat("player", (1,))))
                verbs = rng.choice((game.verbs, game.verbs_now(campaign.view(GM)) or game.verbs))
                text, other = (typed(game, campaign.view(GM), rng, verbs) for _one in range(2))
                as_lines = rng.random() < 0.05
                text = rng.choice(_TEXT_COMMANDS) if as_lines else text
                if rng.random() < 0.6:
                    text = with_odd_words(rng, text, [*other.split(), "\ud800"])
                faces = rng.choices((0, 1, 3, 6, 20, 9999), k=2) if rng.random() < 0.1 else None
                last = campaign.journal.last
                with in_time((text, seat, faces, campaign.path.name, last)):
                    if as_lines:
                        interpreter = Interpreter(
                            Session(campaign, seat), translator("ru"), _printable
                        )
                        interpreter.open()
                        interpreter.take(text)
                        seen["in line mode"] += 1
                        continue
                    try:
                        turn = campaign.command(text, seat, faces)
                    except DungeonsError as error:
                        assert "would damage" not in said(error.text), said(error.text)
                        assert campaign.journal.last == last, "it was refused, and done"
                        seen["refused"] += 1
                    else:
                        for event in turn.events:
                            _printable(in_words(event.tell(game.content))["ru"])
                        seen["done"] += 1
        assert_intact(campaign)
    return seen


def _printable(line: str) -> None:
    assert "\x1b" not in line, "what was typed would be obeyed by a terminal"
    line.encode()


def dice(seed: int, count: int) -> Counter[str]:
    rng = Random(seed)
    seen: Counter[str] = Counter()
    cap_memory()
    for number in range(count):
        parts = rng.choices(_SIGNS, k=rng.choice((1, 2, 3, 3, 4, 6, 12, 150)))
        if rng.random() < 0.1:
            parts.insert(rng.randrange(len(parts)), rng.choice(ODD_TEXTS))
        with in_time(expression := "".join(parts)):
            try:
                result = roll_expression(expression, Dice(str(number)))
            except DungeonsError as error:
                _printable(said(error.text))
                seen["refused"] += 1
            else:
                assert len(result.faces) <= MAX_ROLLED
                assert all(1 <= face <= MAX_SIDES for face in result.faces)
                assert roll_expression(result.expression, Dice(str(number))) == result
                seen["rolled"] += 1
    return seen
