"""Defines the commands that make, show and play a campaign without a screen."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import click

from dungeons_tui.cli.common import (
    ADVENTURE,
    BOT,
    DEPTH,
    HEROES,
    HOUSE_RULES,
    JSON,
    PACKS,
    SAVE,
    SEED,
    Console,
    chosen_depth,
    command,
    opened,
    option,
    seat_option,
)
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _, join
from dungeons_tui.storage import paths

if TYPE_CHECKING:
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.engine.state import Seat

NOT_VERIFIED = 1


def _seat(campaign: Campaign, named: str) -> Seat:
    """Find the seat to use. With none named it is the save's, so a player is told no secret."""
    return campaign.seat(named or campaign.header.seat or "gm")


@command("new", _("Make a campaign, ready to play. Never overwrites one."))
@click.argument("game")
@SAVE
@SEED
@HEROES
@HOUSE_RULES
@ADVENTURE
@DEPTH
@PACKS
@option("--ironman", text=_("No roll of the dice can be undone."), is_flag=True)
@option("--real-dice", text=_("Roll real dice and type in what they show."), is_flag=True)
@option("--daily", text=_("Today's ironman game, the same for everybody."), is_flag=True)
def new(
    console: Console,
    game: str,
    save: str,
    seed: int | None,
    heroes: tuple[str, ...],
    house: tuple[str, ...],
    adventure: str,
    depth: int | None,
    packs: tuple[str, ...],
    ironman: bool,
    real_dice: bool,
    daily: bool,
) -> None:
    from dungeons_tui.campaign.campaign import Campaign
    from dungeons_tui.campaign.daily import create_daily, today
    from dungeons_tui.campaign.stored import SAME_FOR_ALL
    from dungeons_tui.engine.game import Setup
    from dungeons_tui.games.registry import load_game
    from dungeons_tui.storage.save import Options

    path, rules = paths.locate(save), load_game(game)
    start = chosen_depth(rules.info, depth)
    setup = Setup(heroes, house, console.say.language, adventure, packs, start)
    chosen = None if seed is None else str(seed)
    if not daily:
        campaign = Campaign.create(path, rules, setup, Options(ironman, real_dice), chosen)
    elif chosen or real_dice or setup != Setup(language=setup.language):
        raise InvalidError(SAME_FOR_ALL)
    else:
        campaign = create_daily(path, rules, today(), setup.language)
    campaign.close()
    console.warn(*campaign.notices)
    console.tell(_("The campaign is saved as {path}", path=str(path)))


@command("add", _("Go on to another adventure, merge a changed one, or add packs."))
@SAVE
@ADVENTURE
@PACKS
@option(
    "--generate",
    text=_("Begin a random adventure: rooms, cave or forest."),
    default="",
    metavar="STYLE",
)
@option("--seed", text=_("The same seed generates the same adventure."), type=int, metavar="N")
@option(
    "--into",
    text=_("Merge into the campaign's adventure of this name or number, whatever the file's name."),
    default="",
    metavar="NAME",
)
@option("--again", text=_("Begin it anew, though the campaign has it already."), is_flag=True)
def add(
    console: Console,
    save: str,
    adventure: str,
    packs: tuple[str, ...],
    generate: str,
    seed: int | None,
    into: str,
    again: bool,
) -> None:
    from dungeons_tui.campaign import revising
    from dungeons_tui.campaign.packs import read_new
    from dungeons_tui.cli import output

    if not (adventure or packs or generate):
        raise InvalidError(_("Name what to add: --adventure, --generate or --pack."))
    if (adventure and generate) or (into and again):
        pair = ("--adventure", "--generate") if generate else ("--into", "--again")
        raise InvalidError(_("Choose only one of these: {options}.", options=join(pair)))
    if (into or again) and not adventure:
        raise InvalidError(_("--into and --again go with --adventure."))
    with opened(console, save, to_write=True) as campaign:
        game = read_new(campaign.game, packs)
        world, seat = campaign.state.world, _seat(campaign, "")
        added, prepared = len(game.packs) - len(campaign.game.packs), None
        if generate:
            prepared = revising.generated(game, world, generate, seed)
        elif adventure:
            prepared = revising.from_name(game, world, adventure, into=into, again=again)
        events = campaign.adopt(prepared, seat).events if prepared else ()
        if added and not prepared:
            campaign.use_packs(game)
        if packs:
            console.tell(_("Packs added: {count}.", count=added))
        if adventure and not prepared:
            console.tell(revising.UNCHANGED)
        output.print_events(console, campaign, events)
        if prepared and not prepared.merges:
            output.print_questions(console, campaign.view(seat))


@command("show", _("Show what a seat sees, and what it can do."))
@SAVE
@seat_option("")
@JSON
def show(console: Console, save: str, seat: str, as_json: bool) -> None:
    from dungeons_tui.cli import output

    with opened(console, save) as campaign:
        if as_json:
            console.dump(output.view_data(console.say, campaign, _seat(campaign, seat)))
        else:
            output.print_view(console, campaign, _seat(campaign, seat))


def _faces(text: str) -> list[int]:
    words = text.replace(",", " ").split()
    if not words or not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
        raise InvalidError(_("“{text}” is not a list of dice. Write it as 3,5.", text=text))
    return [int(word) for word in words]


@command("act", _("Take one action or answer a question, and print what happens."))
@SAVE
@click.argument("text", nargs=-1, required=True)
@seat_option("")
@option("--dice", text=_("Real dice, in the order that they are needed."), metavar="3,5")
@JSON
def act(
    console: Console, save: str, text: tuple[str, ...], seat: str, dice: str | None, as_json: bool
) -> None:
    from dungeons_tui.cli import output
    from dungeons_tui.engine.grammar import quote

    line = text[0] if len(text) == 1 else " ".join(map(quote, text))
    faces = None if dice is None else _faces(dice)
    with opened(console, save, to_write=True) as campaign:
        session = _seat(campaign, seat)
        turn = campaign.command(line, session, faces)
        if as_json:
            console.dump(output.turn_data(console.say, campaign, session, turn))
            return
        output.print_events(console, campaign, turn.events)
        if not turn.events:
            console.tell(turn.action)
        output.print_questions(console, campaign.view(session))
        for news in campaign.news:
            console.tell(news)


@command("auto", _("Let a bot play a number of actions, or to the end."))
@SAVE
@option(
    "--steps",
    text=_("The most actions to take."),
    type=click.IntRange(0),
    required=True,
    metavar="N",
)
@BOT
def auto(console: Console, save: str, steps: int, bot: str) -> None:
    from dungeons_tui.cli import output
    from dungeons_tui.engine.state import PARTY

    with opened(console, save, to_write=True) as campaign:
        player = campaign.game.bot(bot)
        for _step in range(steps):
            if campaign.over:
                break
            output.print_events(console, campaign, campaign.play_bot_move(player, PARTY).events)
        console.tell(campaign.game.summary(campaign.view(PARTY)).progress)
        for news in campaign.news:
            console.tell(news)


@command("verify", _("Replay the journal, and check that it leads to the saved state."))
@SAVE
def verify(console: Console, save: str) -> int:
    from dungeons_tui.campaign.verify import verify as check

    report = check(paths.locate(save))
    (console.tell if report.sound else console.warn)(report.text)
    return 0 if report.sound else NOT_VERIFIED


@command("restore", _("Bring a damaged or missing save back from its backup and journal."))
@SAVE
def restore(console: Console, save: str) -> None:
    from dungeons_tui.campaign import manage

    if aside := manage.restore(paths.locate(save)):
        console.tell(_("The damaged file is kept as {path}", path=str(aside)))
    with opened(console, save, to_write=True):
        console.tell(_("The campaign is restored."))


COMMANDS = [new, add, show, act, auto, verify, restore]
