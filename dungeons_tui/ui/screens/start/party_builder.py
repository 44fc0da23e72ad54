"""Lets a player build a party. It knows a game only by its party options and its previews."""

from __future__ import annotations

from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, TypeVar

from dungeons_tui.campaign import adventures, hall_of_fame, hall_records, packs
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.files import FileError
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.genders import bare_name
from dungeons_tui.engine.refusals import new_name_refusal, party_limit
from dungeons_tui.engine.text import Text, _, join, tidy_text
from dungeons_tui.games.registry import load_game
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from dungeons_tui.ui import keys
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.screens.start.hero_editor import Hero, HeroEditor
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick, confirm
from dungeons_tui.ui.toolkit.lines import clip, heading, paragraphs, prose
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows, checkbox
from dungeons_tui.ui.toolkit.page import maybe_await
from dungeons_tui.ui.toolkit.pane import Panel

with on_first_use():  # most campaigns have no packs
    from dungeons_tui.ui.screens.start import pack_picker

if TYPE_CHECKING:
    from dungeons_tui.content.packs import Pack

T = TypeVar("T")
_MODES: dict[str, tuple[Text, Text]] = {
    "ironman": (_("Ironman"), _("What the dice have said stands: no roll can be undone.")),
    "real_dice": (
        _("Real dice"),
        _("You roll your own die for every roll, and type in what it shows."),
    ),
}
_LOCKED_DEPTH = _("To open it, bring the relic home from depth {number} and retire.")


def switch(chosen: set[T], key: T, label: Text, about: Text = "") -> Row:
    """Make a row with a checkbox, which puts its key into a set or takes it out."""
    toggle = partial(chosen.symmetric_difference_update, {key})
    return Row(("switch", key), label, toggle, checkbox(key in chosen), about)


class Builder(Browser):
    app: BaseApp
    KEYS = keys.BUILDER_SCREEN
    HEADING = _("Party builder")
    ABOUT = _(
        "Begin at once with a ready-made party, or change any hero, add more or roll them all."
    )

    def __init__(self, game: AnyGame, adventure: str = "") -> None:
        super().__init__()
        self._game = adventures.game_for_setup(game, adventure)
        self._options = self._game.party.options()
        self._packs: dict[Path, Pack] = {}  # those that are ticked, in order
        self._rng = Random()
        self._ready = 0  # which ready-made party
        self._own: list[Hero] | None = None  # once the player has changed it
        self._by_hand = False
        self._depth = 1
        self._name = ""
        self._on: set[str] = set()  # modes and house rules
        self.menu.title = self._game.name

    @property
    def _heroes(self) -> list[Hero]:
        if self._own is not None:
            return self._own
        _name, specs = self._options.ready_made[self._ready]
        return [self._game.party.hero_parts(self.app.say(spec)) for spec in specs]

    @property
    def _specs(self) -> tuple[str, ...]:
        return tuple(map(self._game.party.hero_spec, self._heroes))

    def _title(self) -> str:
        if self._name:
            return self._name
        ready = self._options.ready_made[self._ready][0]
        blurb = self._game.blurb()
        base = self.app.say(
            blurb.name if blurb else ready if self._own is None else self._game.name
        )
        base = tidy_text(base)[: paths.MAX_NAME - 4] or self._game.id
        titles = (base if n == 1 else f"{base} {n}" for n in count(1))
        return next(title for title in titles if not paths.save_path(title).exists())

    def rows(self) -> Rows:
        heroes, most, rules = self._heroes, self._options.most_heroes, self._options.house_rules
        full, last = self._size_refusal(most), self._size_refusal(1)
        name = [(clip(self._title(), 24).rstrip(), "quiet")]
        about_name = _("The name that the campaign is saved under.")
        ticked = [(str(len(self._packs)), "gold")] if self._packs else []
        return [
            Row("begin", _("Begin the campaign"), self._begin),
            *self._adventure_row(),
            Heading(_("Heroes"), f"{len(heroes)}/{most}"),
            *(self._hero_row(at, hero) for at, hero in enumerate(heroes)),
            Row("add", _("Add a hero"), self.action_add, refusal=full),
            Row("remove", _("Remove the last hero"), self.action_remove, refusal=last),
            Row("ready", _("Next ready-made party"), self._next_ready),
            Row("random", _("Random party"), self.action_random),
            Heading(_("Campaign")),
            *self._depth_row(),
            Row("name", _("Title"), self._ask_name, name, about_name),
            Row("packs", _("Packs"), self._pick_packs, ticked, self._about_packs()),
            *(switch(self._on, key, *texts) for key, texts in _MODES.items()),
            *([Heading(_("House rules"))] if rules else []),
            *(switch(self._on, rule.id, rule.name, rule.paragraphs[0]) for rule in rules),
        ]

    def _adventure_row(self) -> list[Row]:
        if (blurb := self._game.blurb()) is None:
            return []
        name = [(clip(self.app.say(blurb.name), 21).rstrip(), "gold")]
        return [Row("adventure", _("Adventure"), self._pick_adventure, name, blurb.paragraphs[0])]

    def _depth_row(self) -> list[Row]:
        if not self._options.depths:
            return []
        depth = self._options.depths[self._depth - 1]
        name = [(f"{self._depth} · {clip(self.app.say(depth.name), 17).rstrip()}", "gold")]
        rule = _("The deeper, the harder. Bringing the relic home leads on to the next depth.")
        return [
            Row("depth", _("Depth"), self._pick_depth, name, join((*depth.paragraphs, rule), " "))
        ]

    async def _pick_depth(self) -> None:
        def take(number: int) -> None:
            self._depth = number

        try:
            deepest = hall_records.deepest_open(self._game.id, hall_of_fame.read_in_order())
        except FileError:  # a damaged hall is reported when it is opened, and locks nobody out
            deepest = len(self._options.depths)
        rows = []
        for number, one in enumerate(self._options.depths, 1):
            locked = None if number <= deepest else _LOCKED_DEPTH.filled(number=number - 1)
            choose, marks = partial(take, number), [("◆" * number, "bad")]
            rows.append(Row(number, one.name, choose, marks, one.paragraphs[0], locked))
        await self.open(Pick(_("Depth"), rows))

    async def _pick_adventure(self) -> None:
        def take(game: AnyGame) -> None:
            self._game = game

        rows = []
        for path in (*adventures.bundled(self._game), *adventures.own_adventures()):
            try:
                game = adventures.read(self._game, path)
            except FileError as error:
                rows.append(Row(path, paths.title_of(path), about=error.text, refusal=error.text))
            else:
                if blurb := game.blurb():
                    rows.append(
                        Row(path, blurb.name, partial(take, game), about=blurb.paragraphs[0])
                    )
        await self.open(Pick(_("Adventure"), rows))

    def _about_packs(self) -> Text:
        about = _("Homebrew: new and changed heroes, things and foes.")
        return join((about, join(map(paths.title_of, self._packs))), " ")

    async def _pick_packs(self) -> None:
        await self.open(pack_picker.PackPicker(self._game, self._packs, self._take_packs))

    def _take_packs(self, chosen: dict[Path, Pack]) -> None:
        game = load_game(self._game.id)
        for path, pack in chosen.items():
            game = packs.with_pack_file(game, path, pack)
        try:
            game = game.with_adventure(self._game.adventure) if self._game.adventure else game
            if self._own is not None and self._by_hand:
                game.begin(Setup(tuple(map(game.party.hero_spec, self._own))), Dice())
        except InvalidError as error:
            cause = _("Change the heroes or the adventure first: {cause}", cause=error.text)
            raise InvalidError(cause) from error
        self._own = self._own if self._by_hand else None
        self._game, self._options, self._packs, self._ready = game, game.party.options(), chosen, 0
        self._depth = min(self._depth, len(self._options.depths))

    def _hero_row(self, at: int, hero: Hero) -> Row:
        chosen = zip(self._options.traits, hero[1:], strict=False)
        major = ((trait.options, key) for trait, key in chosen if not trait.minor)
        names = (option.name for options, key in major for option in options if option.id == key)
        value = [(self.app.say(join(names, " · ")), "quiet")]
        return Row(at, bare_name(hero[0]), partial(self._edit, at, hero), value, subject=hero)

    def _size_refusal(self, size: int) -> Text | None:
        """Tell the limits of a party, if it has this many heroes."""
        return party_limit(self._options.most_heroes) if len(self._heroes) == size else None

    def explain(self, row: Row, width: int, height: int) -> Panel:
        previews, say = self.app.previews(self._game), self.app.say
        if row.subject:
            lines = previews.hero_preview(self.app, self._game, row.subject[1:], width, height)
            hint = prose(say(_("Enter changes this hero.")), width, "quiet")
            return Panel([*lines, [], *hint], bare_name(row.subject[0]))
        heroes = [(bare_name(name), *options) for name, *options in self._heroes]
        lines = previews.party_preview(self.app, self._game, heroes, width, height)
        about = prose(say(row.refusal or row.about), width, "magic")
        if (blurb := self._game.blurb()) and self.has_class("-tall") and row.key != "adventure":
            lines += [[], heading(say(blurb.name), width)]
            lines += paragraphs(map(say, blurb.paragraphs), width)
        return Panel([*about, [], *lines] if about else lines, say(self._title()))

    def key_enabled(self, key: keys.Key) -> bool:
        if key is keys.REMOVE:
            return bool(self.menu.current and self.menu.current.subject) and len(self._heroes) > 1
        if key is keys.ADD:
            return len(self._heroes) < self._options.most_heroes
        return super().key_enabled(key)

    async def _edit(self, at: int, hero: Hero) -> None:
        before, after = self._heroes[:at], self._heroes[at + 1 :]

        def accept(made: Hero) -> None:
            self._own, self._by_hand = [*before, made, *after], True
            self.menu.sync()
            self.menu.point_at(at)

        taken = [bare_name(other[0]) for other in before + after]
        title = _("Hero {number}", number=at + 1)
        await self.open(HeroEditor(self._game, title, self._options.traits, hero, taken, accept))

    async def action_add(self) -> None:
        if self.key_enabled(keys.ADD):
            taken = [bare_name(hero[0]) for hero in self._heroes]
            names = (self.app.say(name) for name in self._options.names)
            name = next(name for name in names if not new_name_refusal(name, taken))
            first = self._options.traits[0].options[0].id
            options = (t.suggested.get(first, t.options[0].id) for t in self._options.traits)
            story = [""] if self._options.story_limit else []
            await self._edit(len(taken), (name, *options, *story))

    def action_remove(self) -> None:
        row, heroes = self.menu.current, self._heroes
        if row and len(heroes) > 1 and (row.subject or row.key == "remove"):
            self._own = [hero for hero in heroes if hero != (row.subject or heroes[-1])]

    async def _discarding(self, callback: Callback) -> None:
        if self._by_hand:
            question = _("The heroes that you have made will be lost.")
            await self.open(confirm(self.HEADING, question, _("Yes, all the same"), callback))
        else:
            await maybe_await(callback())

    async def action_back(self) -> None:
        await self._discarding(self.close)

    async def action_random(self) -> None:
        def roll() -> None:
            specs = self._game.party.random_party(
                self._rng, self.app.say.language, len(self._heroes)
            )
            self._own, self._by_hand = list(map(self._game.party.hero_parts, specs)), False

        await self._discarding(roll)

    async def _next_ready(self) -> None:
        def turn() -> None:
            self._ready = (self._ready + (self._own is None)) % len(self._options.ready_made)
            self._own, self._by_hand = None, False

        await self._discarding(turn)

    async def _ask_name(self) -> None:
        def accept(name: str) -> None:
            path = paths.save_path(name)
            if path.exists():
                raise InvalidError(_("The name “{name}” is taken already.", name=name))
            self._name = paths.title_of(path)

        await self.open(
            Ask(_("Campaign"), _("The new name:"), self._title(), paths.MAX_NAME, accept)
        )

    async def _begin(self) -> None:
        house_rules = tuple(self._on - set(_MODES))
        setup = Setup(self._specs, house_rules, self.app.say.language, depth=self._depth)
        options = Options("ironman" in self._on, "real_dice" in self._on)
        campaign = Campaign.create(paths.save_path(self._title()), self._game, setup, options)
        await self.app.as_host().start_session(campaign, None, reopened=False)
