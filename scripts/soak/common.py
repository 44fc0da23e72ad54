"""Holds what the parts share: random campaigns, random moves, and what must hold of them."""

from __future__ import annotations

import io
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random
from typing import NamedTuple

from attrs import NOTHING

from dungeons_tui.campaign import adventures, packs
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.cli import run
from dungeons_tui.content.language import LANGUAGES, translator
from dungeons_tui.engine import grammar
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import Text
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options

SAMPLES = Path(__file__).resolve().parents[2] / "tests" / "formats" / "1"

_WORDS = ("Zed", "Zed:mage", "Zed:elf:mage", "Ёж 2", '[b]"x"\\', "2d6+1", "d20", "{0}")
_NUMBERS = (0, 1, 1, 2, 2, 3, 4, 6, 12, 30, 999)


def game_for(seed: int) -> str:
    return list(GAMES)[seed % len(GAMES)]


def in_words(text: Text) -> dict[str, str]:
    return {language: translator(language)(text) for language in LANGUAGES}


def said(text: Text) -> str:
    """Return a text in English, after checking that it has words in every language."""
    words = in_words(text)
    assert all(words.values()), f"a text has no words: {text!r}"
    return words["en"]


def create(name: str, game_id: str, rng: Random, *, real_dice: bool = False) -> Campaign:
    game = load_game(game_id)
    party = game.party.options()
    size, language = rng.randint(1, party.most_heroes), rng.choice(list(LANGUAGES))
    heroes = game.party.random_party(rng, language, size) if rng.random() < 0.8 else ()
    setup = Setup(
        # The first hero is said to be a woman, whatever the name suggests.
        tuple(spec.replace(":", " (f):", at == 0) for at, spec in enumerate(heroes)),
        tuple(rule.id for rule in party.house_rules if rng.random() < 0.3),
        language,
        rng.choice(adventures.bundled(game)).stem if game.info.default_adventure else "",
        tuple(str(path) for path in packs.examples(game) if rng.random() < 0.25),
        rng.randint(0, len(party.depths)) if party.depths else 0,
    )
    options = Options(rng.random() < 0.1, real_dice)
    return Campaign.create(paths.save_path(name), game, setup, options, str(rng.getrandbits(32)))


def campaign_in_progress(name: str, game_id: str, rng: Random, moves: int) -> Campaign:
    """Make a campaign with some moves played. If its party dies in them, try another."""
    while True:
        play_bot_moves(campaign := create(name, game_id, rng), rng, moves)
        if not campaign.over:
            return campaign
        campaign.close()
        name += "+"


def play_bot_moves(campaign: Campaign, rng: Random, moves: int) -> None:
    """Let a bot play some moves, since it gets further than random ones do."""
    for _move in range(moves):
        if not campaign.over:
            bot = campaign.game.bot(rng.choice(("plain", "plain", "random")))
            campaign.play_bot_move(bot, PARTY)


def offered(game: AnyGame, view: grammar.AnyView, rng: Random) -> Action | None:
    """Pick an offered action by its verb first, so that a long shop cannot crowd out the rest."""
    by_verb: dict[type[Action], list[Action]] = {}
    for offer in game.offers(view):
        by_verb.setdefault(type(offer.action), []).append(offer.action)
    verbs = rng.sample(list(by_verb), len(by_verb))
    if rng.random() > 0.01:
        verbs.sort(key=lambda verb: verb.final)
    uses = (one for verb in verbs for one in rng.sample(by_verb[verb], len(by_verb[verb])))
    return next((action for action in uses if game.refusal(view, action) is None), None)


def typed(game: AnyGame, view: grammar.AnyView, rng: Random, verbs: Sequence[type[Action]]) -> str:
    """Make up a command of the right shape, which may well be refused."""
    verb = rng.choice(verbs)
    words = [verb.verb.spellings(rng.choice(("en", "ru")))]
    for argument in grammar.arguments(verb).values():
        for _word in range(rng.randint(argument.default is NOTHING, 1 + 2 * argument.many)):
            options = [] if isinstance(argument.slot, grammar.Number) else _options(argument, view)
            if options and rng.random() < 0.9:
                words.append(rng.choice(options))
            elif isinstance(argument.slot, grammar.Number) or rng.random() < 0.3:
                words.append(str(rng.choice(_NUMBERS)))
            else:
                words.append(rng.choice((rng.choice(_WORDS), _cell(view, rng), _cell(view, rng))))
    return " ".join(map(grammar.quote, words))


def _options(argument: grammar.Argument, view: grammar.AnyView) -> list[str]:
    return [option.en for option in argument.slot.options(view)]


def _cell(view: grammar.AnyView, rng: Random) -> str:
    """Pick a cell near a creature, in a game that has a grid."""
    places = [one.at for one in getattr(view.world, "creatures", ()) if one.hero]
    return ",".join(str(max(0, n + rng.randint(-3, 3))) for n in rng.choice(places or [(0, 0)]))


def assert_intact(campaign: Campaign) -> None:
    """Check that a campaign's files open to its present state, and that its journal replays."""
    stored = Campaign.open(campaign.path, to_write=False)
    assert not stored.notices, [said(notice) for notice in stored.notices]
    assert stored.state == campaign.state, "the files hold another state"
    report = verify(campaign.path)
    assert report.sound, said(report.text)


class CommandResult(NamedTuple):
    status: int
    out: str
    errors: str


def dungeons(*arguments: object) -> CommandResult:
    """Run a command in this process, so that a crash in it is raised here."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
        status = run([str(argument) for argument in arguments])
    return CommandResult(status, out.getvalue(), errors.getvalue())
