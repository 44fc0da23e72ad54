"""Holds what commands share: the reader's language, output, and click's help in that language."""

from __future__ import annotations

import gettext
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from dungeons_tui.content.files import FileError
from dungeons_tui.content.language import LOCALE, system_language, translator
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.info import GameInfo
from dungeons_tui.engine.text import Text, _, join, n_
from dungeons_tui.games.registry import GAMES
from dungeons_tui.profile.settings import Settings, read_settings
from dungeons_tui.storage import paths

if TYPE_CHECKING:
    from dungeons_tui.campaign.campaign import Campaign

BAD_INPUT = 2
_CATALOGUE = "cli"

F = TypeVar("F", bound=Callable[..., Any])

# Click looks its own messages up in our catalogue. They are listed so that it has them.
CLICK_MESSAGES = (
    _("Usage:"),
    _("Options"),
    _("Commands"),
    _("Error: {message}"),
    _("Try '{command} {option}' for help."),
    _("Missing argument"),
    _("Missing option"),
    _("No such command {name!r}."),
    _("No such option {name!r}."),
    _("Option {name!r} does not take a value."),
    _("Invalid value for {param_hint}: {message}"),
    _("{value!r} is not a valid {number_type}."),
    _("{value} is not in the range {range}."),
    _("default: {default}"),
    _("required"),
    n_("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)", 1),
    n_("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})", 1),
    n_("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments.", 1),
    n_("{value!r} is not {choice}.", "{value!r} is not one of {choices}.", 1),
)
# It looks these up before --lang is read.
_OWN_OPTIONS = {
    "help": _("Show this message and exit."),
    "version": _("Show the version and exit."),
}


class Console:
    def __init__(self) -> None:
        self.settings, self.settings_problem = Settings(), None
        try:
            self.settings = read_settings()
        except FileError as error:
            self.settings_problem = error.text
        self.ascii = False
        self.language: str | None = None  # as given on the command line
        system_language()  # read the locale before `set_language` changes it
        self.set_language(None)

    def set_language(self, language: str | None) -> None:
        self.language = language
        self.say = translator(language or self.settings.spoken)
        # Click translates with gettext's process-wide domain and language.
        gettext.bindtextdomain(_CATALOGUE, str(LOCALE))
        gettext.textdomain(_CATALOGUE)
        os.environ["LANGUAGE"] = self.say.language

    def tell(self, text: Text = "") -> None:
        click.echo(self.say(text))

    def warn(self, *texts: Text) -> None:
        for text in texts:
            click.echo(self.say(text), err=True)

    def dump(self, data: object) -> None:
        click.echo(json.dumps(data, indent=2))


class Option(click.Option):
    """Translates an option's help. A function gives help that lists the games."""

    def __init__(self, *args: Any, text: Text | Callable[[], Text], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.text = text

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = ctx.obj.say(self.text() if callable(self.text) else self.text)
        return super().get_help_record(ctx)


class Command(click.Command):
    def __init__(self, *args: Any, text: Text, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.text = text

    def get_help(self, ctx: click.Context) -> str:
        for command in (self, *(self.commands.values() if isinstance(self, Group) else ())):
            if isinstance(command, Command):
                command.help = ctx.obj.say(command.text)
        for one in self.get_params(ctx):
            text = _OWN_OPTIONS.get(one.opts[-1].lstrip("-"))
            if text and isinstance(one, click.Option):
                one.help = ctx.obj.say(text)
        return super().get_help(ctx)


class Group(Command, click.Group):
    pass


def option(*names: str, text: Text | Callable[[], Text], **settings: Any) -> Callable[[F], F]:
    return click.option(*names, cls=Option, text=text, **settings)


def command(
    name: str, text: Text, **settings: Any
) -> Callable[[Callable[..., Any]], click.Command]:
    """Declare a command whose function is given the console first."""
    return lambda function: click.command(name, Command, text=text, **settings)(
        click.pass_obj(function)
    )


def seat_option(default: str) -> Callable[[F], F]:
    text = _("Whose eyes and hands: gm, party, watch or a hero's name.")
    return option("--seat", text=text, default=default, show_default=bool(default), metavar="SEAT")


JSON = option("--json", "as_json", text=_("Print JSON."), is_flag=True)
SAVE = click.argument("save")
HEROES = option(
    "--hero",
    "heroes",
    text=lambda: _(
        "Once for each hero. {formats}.",
        formats=join((join((one.name, one.hero_format), ": ") for one in GAMES.values()), ". "),
    ),
    multiple=True,
    metavar="SPEC",
)
HOUSE_RULES = option("--house", text=_("Turn a house rule on."), multiple=True, metavar="RULE")
ADVENTURE = option(
    "--adventure",
    text=lambda: _(
        "In {games}, what to play: an id or a file.",
        games=join(one.name for one in GAMES.values() if one.default_adventure),
    ),
    default="",
    metavar="ID|FILE",
)
_WITH_DEPTHS = join(one.name for one in GAMES.values() if one.has_depths)
DEPTH = option(
    "--depth",
    text=_(
        "In {games}, how dangerous the dungeon is: from 1 (the default) to 5.", games=_WITH_DEPTHS
    ),
    type=click.IntRange(1),
    metavar="N",
)
PACKS = option(
    "--pack",
    "packs",
    text=_("Add a homebrew pack. May be repeated."),
    multiple=True,
    metavar="FILE",
)
SEED = option("--seed", text=_("The same seed gives the same dice."), type=int, metavar="N")
BOT = option(
    "--bot", text=_("plain, smart or random."), default="plain", show_default=True, metavar="BOT"
)


@contextmanager
def opened(console: Console, save: str, *, to_write: bool = False) -> Iterator[Campaign]:
    """Open a command's campaign, and print its notices at the end."""
    from dungeons_tui.campaign.campaign import Campaign

    campaign = Campaign.open(paths.locate(save), to_write=to_write)
    console.say = console.say.knowing(campaign.genders)
    try:
        yield campaign
    finally:
        try:
            campaign.close()
        except FileError as error:  # no failure: what was played stands
            console.warn(join((error.text, _("The journal holds every action.")), " "))
        console.warn(*campaign.notices)


def chosen_depth(game: GameInfo, depth: int | None) -> int:
    """Check `--depth` against the game, and return it as a setup takes it."""
    if depth and not game.has_depths:
        raise InvalidError(_("Only {games} has depths.", games=_WITH_DEPTHS))
    return depth or 0
