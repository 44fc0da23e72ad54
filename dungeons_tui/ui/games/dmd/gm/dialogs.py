"""These dialogs ask for the arguments of the GM's commands."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import product
from typing import TypeAlias

from attrs import evolve
from textual import events

from dungeons_tui.campaign.background import build_content
from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.refusals import MAX_NAME
from dungeons_tui.engine.text import Text, _, join, signed, tidy_text
from dungeons_tui.games.dmd.combat import flow
from dungeons_tui.games.dmd.gm import checks, creatures, locations, narration, overrides
from dungeons_tui.games.dmd.gm.checks import AskCheck
from dungeons_tui.games.dmd.gm.hazards import AddHazard
from dungeons_tui.games.dmd.gm.notebook import Invent
from dungeons_tui.games.dmd.map import tiles
from dungeons_tui.games.dmd.map.grid import has_grid
from dungeons_tui.games.dmd.model.adventure import NOWHERE, OPEN_FIELD
from dungeons_tui.games.dmd.model.compendium import Kind
from dungeons_tui.games.dmd.model.enums import LANGUAGES, STATS, Cell, Stat
from dungeons_tui.games.dmd.model.world import COINS, AskedCheck, Creature, key_of
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.text import arguments, describe
from dungeons_tui.ui.games.dmd import creature_info
from dungeons_tui.ui.games.dmd.commands import Commands
from dungeons_tui.ui.games.dmd.gm_page import GmPage
from dungeons_tui.ui.games.dmd.map import tokens
from dungeons_tui.ui.games.dmd.map.aiming import Aim
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick, QuickPick, SearchDialog
from dungeons_tui.ui.toolkit.lines import Line, prose
from dungeons_tui.ui.toolkit.menu import Callback, Row

with on_first_use():
    from dungeons_tui.ui.games.dmd.gm import live_editor, new_location

Group: TypeAlias = Sequence[Creature]  # those that one of the GM's keys works on


def names(group: Group) -> Text:
    return join(one.label for one in group)


def _titled(title: Text, group: Group) -> Text:
    return join((title, names(group)), ": ")


class Bestiary(SearchDialog):
    """Lets the GM pick a creature to add.

    It may list thousands, so only the highlighted one's facts are worked out.
    """

    def __init__(self, rows: list[Row], last: Row, read: Callable[[str], Awaitable[None]]) -> None:
        """Make the dialog. `read` is given a pasted stat block."""
        super().__init__(_("Add creatures"), rows, _("level, HP"), last)
        self.placeholder, self._read = _("Type to search, or paste a stat block"), read

    async def intercept(self, event: events.Key | events.Paste) -> bool:
        if isinstance(event, events.Paste) and creature_info.is_stat_block(event.text):
            await self.attempt(self.closing(partial(self._read, event.text)))
            return True
        return await super().intercept(event)

    def about(self, width: int) -> list[Line]:
        row = self.menu.current
        if self.problem or row is None or row.subject is None:
            return super().about(width)
        return prose(self.app.say(join(row.subject(), "; ")), width, "quiet")


class GmDialogs(Commands):
    """Asks the GM for what a command still needs, and then takes it."""

    async def damage(self, group: Group) -> None:
        question = _("How much damage? A type may follow, as in “5 fire”.")
        title = _titled(overrides.Damage.title, group)
        await self.ask_words(title, question, "damage", self.word_for_several(group))

    async def heal(self, group: Group) -> None:
        title = _titled(overrides.Heal.title, group)
        await self.ask_words(title, _("How many HP?"), "heal", self.word_for_several(group))

    async def check(self, group: Group, *, at_once: bool = False) -> None:
        """Ask for a check.

        Players who have seats of their own roll for themselves, unless it is `at_once`.
        """
        book, whom = self.view.content.book, self.word_for_several(group)
        usual = str(self.view.content.adventure.difficulty)
        asks = self.session.hosted and not at_once and all(one.hero for one in group)
        question = _(
            "The difficulty, or nothing to judge after the roll. You may add: "
            "advantage, disadvantage, reroll, hidden, secret, +2."
        )

        async def accept(stat: Stat, typed: str) -> None:
            rest = f"{grammar.quote(whom)} {stat} {typed}"
            rolled = self.session.game.parse(f"check {rest}", self.view)
            secret = isinstance(rolled, AskCheck) and "secret" in rolled.how
            await self._typed(f"{'ask' if asks and not secret else 'check'} {rest}")

        def row(stat: Stat, name: Text) -> Row:
            ask = partial(Ask, _titled(name, group), question, usual, 60, partial(accept, stat))
            bonuses = " ".join(signed(stats.bonus(book, one, stat)) for one in group[:8])
            return Row(stat, name, lambda: self.page.open(ask()), [(bonuses, "quiet")])

        rows = [row(stat, name) for stat, name in STATS.items()]
        title = checks.Ask.title if asks else AskCheck.title
        await self.page.open(QuickPick(_titled(title, group), rows))

    async def roll_for_all(self, asked: Sequence[AskedCheck]) -> None:
        for check in sorted(asked, key=lambda check: check.who):
            if check in self.view.world.asked and not self.view.questions:
                await self.respond(check)

    async def level(self) -> None:
        party = self.view.world.party or self.view.world.heroes
        everyone = overrides.Promote(party[0].id, more=tuple(one.id for one in party[1:]))
        rows = [evolve(self.row_of(everyone, _("The whole party")), key="all")]
        for one in party:
            row = self.row_of(overrides.Promote(one.id), one.label)
            rows.append(evolve(row, value=[(f"{one.level} → {one.level + 1}", "quiet")]))
        await self.page.open(Pick(overrides.Promote.title, rows))

    async def invent(self, group: Group) -> None:
        def named(typed: str) -> Callback:
            words = ("invent", self.word_for_several(group), tidy_text(typed))
            action = self.session.game.parse(" ".join(map(grammar.quote, words)), self.view)
            if refusal := self.offer(action).refusal:
                raise InvalidError(refusal)

            async def described(text: str) -> None:
                await self.command(*words, *filter(None, [text.strip()]))

            question = _("What is it? You may leave this empty.")
            return partial(
                self.page.open, Ask(typed, question, "", arguments.TEXT.limit, described)
            )

        await self.ask_first(Invent.title, _("Its name:"), 40, named)

    async def hazard(self) -> None:
        def named(typed: str) -> Callback:
            name = arguments.TITLE.read(typed, self.view)
            question = _(
                "In how many rounds does it strike? With 0 it acts every round. You may add "
                "“hidden”, and the creature whose turn it comes before."
            )
            return self.asking(name, question, "hazard", name, value="0")

        what = _("What is it? Such as “The roof falls in”:")
        await self.ask_first(AddHazard.title, what, 40, named)

    async def effect(self, group: Group) -> None:
        book, who = self.view.content.book, self.word_for_several(group)
        question = _("For how many rounds? 0 lasts until a rest.")
        rows = [
            Row(
                effect.id,
                effect.name,
                self.asking(effect.name, question, "effect", who, effect.id, value="1"),
                about=describe.effect_summary(book, effect),
            )
            for effect in book.effect
        ]
        typed = _("A word and its rounds, such as “Soaked 3”:")
        own = Row(None, _("Type in a new one…"), self.asking(names(group), typed, "effect", who))
        await self.page.open(SearchDialog(_titled(_("Apply an effect"), group), rows, last=own))

    def _summary(self, key: str) -> Text:
        book = self.view.content.book
        if key in book.items:
            return describe.item_summary(book, book.items[key])
        return describe.power_summary(book, book.powers[key]) if key in book.powers else ""

    async def grant(self, group: Group) -> None:
        whom = self.word_for_several(group)
        coins = self.asking(names(group), _("How many coins?"), "grant", whom, COINS)
        things, language = overrides.grantable(self.view).items(), self.page.app.say(_("Language"))
        rows = [
            Row(
                key,
                name,
                coins if key == COINS else partial(self.command, "grant", whom, key),
                [(language, "quiet")] * (key in LANGUAGES),
                self._summary(key),
            )
            for key, name in sorted(things, key=lambda pair: pair[0] in LANGUAGES)
        ]
        own = Row(None, join((Invent.title, "…"), ""), partial(self.invent, group))
        await self.page.open(SearchDialog(_titled(_("Give"), group), rows, last=own))

    async def assign(self, group: Group) -> None:
        whom = self.word_for_several(group)

        def row(field: str, name: Text) -> Row:
            if not (values := overrides.values_of(field)):
                return Row(field, name, self.asking(names(group), name, "set", whom, field))
            choose = partial(self.command, "set", whom, field)
            options = [Row(key, label, partial(choose, key)) for key, label in values.items()]
            return Row(field, name, lambda: self.page.open(Pick(name, options)))

        rows = [row(field, name) for field, name in overrides.FIELDS.items()]
        search = SearchDialog(_titled(_("Set a value"), group), rows)
        if len(group) == 1:
            search.menu.preface = creature_info.one_line_summary(self.view, group[0])
        await self.page.open(search)

    async def add(self, cell: Cell | None) -> None:
        book, at = self.view.content.book, key_of(cell) if cell else ""
        question = _("How many? You may add “hidden” or “ally”.")

        async def ask(title: Text, question: Text, value: str, *words: str) -> None:
            async def accept(typed: str) -> None:
                numbers = [word for word in typed.split() if word.isdigit()]
                others = [word for word in typed.split() if not word.isdigit()]
                await self.command(*words, *numbers, *([at] if at else []), *others)

            await self.page.open(Ask(title, question, value, 60, accept))

        def named(typed: str) -> Callback:
            if refusal := creatures.naming_refusal(self.view, tidy_text(typed)):
                raise InvalidError(refusal)
            numbers = _("HP, Defence, damage and, if more than one, how many. Such as: 9 12 3")
            return partial(ask, typed, numbers, "", "create", tidy_text(typed))

        async def how_many(kind: Kind) -> None:
            usual = join(("1", creatures.ALLY if kind.is_townsfolk else ""), " ")
            await ask(kind.name, question, self.page.app.say(usual), "add", kind.id)

        async def read(pasted: str) -> None:
            from dungeons_tui.ui.editor.importing.pasted import PastedPreview  # slow to load

            await self.page.open(PastedPreview(pasted, self.session, how_many))

        naming = partial(self.ask_first, creatures.Create.title, _("Its name:"), MAX_NAME, named)

        def row(kind: Kind) -> Row:
            figures = [(f"{kind.level:>3} {kind.hp:>4}", "quiet")]
            facts = partial(describe.kind_facts, book, kind)
            return Row(kind.id, kind.name, partial(how_many, kind), figures, subject=facts)

        rows = await build_content(lambda: [*map(row, book.creature)])  # a pack may have thousands
        own = Row(None, _("Type in a new one…"), naming)
        await self.page.open(Bestiary(rows, own, read))

    async def place(self, cell: Cell) -> None:
        rows = [
            Row(
                key, item.name, partial(self.do, locations.Place(key, cell)), [], self._summary(key)
            )
            for key, item in self.view.content.book.items.items()
        ]
        await self.page.open(SearchDialog(locations.Place.title, rows))

    async def paint(self, cell: Cell) -> None:
        aims = (
            Aim(one.name, partial(locations.Paint, one.id, cell)) for one in tiles.TILES.values()
        )
        rows = [Row(aim.title, aim.title, partial(self.focus.aim, aim)) for aim in aims]
        await self.page.open(SearchDialog(locations.Paint.title, rows))

    async def battle(self) -> None:
        view = self.view
        if view.world.fighting:
            await self.pick(_("Battle"), [flow.Peace()])
            return
        starts = [flow.StartBattle("allies"), flow.StartBattle("enemies")]
        rows = self.rows_of(starts)
        if not has_grid(view, self.focus.place):
            maps = [here for here in view.content.adventure.locations.values() if here.rows]
            for here, start in product(maps, starts):
                label = join((start.label(view), here.name), ": ")
                rows.append(self.row_of(flow.StartBattle(start.first, field=here.id), label))
        await self.page.open(Pick(_("Battle"), rows))

    async def location(self, verb: Callable[[str], Action]) -> None:
        known = self.view.content.adventure.locations.values()
        places = sorted(known, key=lambda here: here.id == OPEN_FIELD.id)
        rows = [
            Row(here.id, here.name, partial(self.do, verb(here.id)), about=here.about)
            for here in places
        ]
        await self.page.open(SearchDialog(_("Locations"), rows))

    async def scene(self) -> None:
        played = self.view.world.played
        rows = [
            Row(
                scene.id,
                scene.id,
                partial(self.do, narration.Stage(scene.id)),
                [("✓" if scene.id in played else "", "good")],
                join((line.text for line in scene.line), " "),
            )
            for scene in self.view.content.adventure.scene
        ]
        await self.page.open(SearchDialog(narration.Stage.title, rows))

    async def card(self, one: Creature) -> None:
        sheet = partial(creature_info.gm_sheet, self.page.app, self.view, one)
        await self.page.open(GmPage(one.label, sheet))

    async def notes(self) -> None:
        view, say = self.view, self.page.app.say
        name = view.content.location(self.focus.place).name
        text = partial(tokens.note_text, view, self.focus.place)

        def lines(width: int, _height: int) -> list[Line]:
            texts: list[Text] = [
                join(("§", "" if note.at == NOWHERE else key_of(note.at), text(note)), " ")
                for note in tokens.notes_of(view, self.focus.place)
            ]
            texts += [_("Flags: {flags}", flags=join(view.world.flags))] if view.world.flags else []
            paragraphs = (prose(say(text), min(width, 96), indent=2) for text in texts)
            return [line for paragraph in paragraphs for line in (*paragraph, [])]

        count: Line = [(str(len(tokens.notes_of(view, self.focus.place))), "quiet")]
        write = partial(self.ask_prose, _("A private note"), name, "note")
        rows = [
            Row("read", _("Read the notes"), lambda: self.page.open(GmPage(name, lines)), count),
            Row("write", _("Write a note"), write),
        ]
        if view.world.notes_on(self.focus.place):
            rows.append(Row("erase", narration.Erase.title, self.erase))
        await self.page.open(Pick(name, rows))

    async def erase(self) -> None:
        rows = []
        for number, note in enumerate(self.view.world.notes_on(self.focus.place), 1):
            cell = "" if note.at == NOWHERE else key_of(note.at)
            text = tidy_text(self.page.app.say(note.text))
            erase = partial(self.page.take, self.offer(narration.Erase(number)))
            rows.append(Row(number, text, erase, [(cell, "quiet")], text))
        await self.page.open(SearchDialog(narration.Erase.title, rows))

    def carry(self, one: Creature) -> None:
        if self.focus.free_to_act and has_grid(self.view, self.focus.place):
            self.focus.aim(
                Aim(creatures.Put(one.id).label(self.view), partial(creatures.Put, one.id))
            )

    async def whisper(self, one: Creature) -> None:
        question = _("Only this player reads it:")
        await self.ask_text(one.label, question, "whisper", self.word_for(one))

    async def new_location(self) -> None:
        await new_location.ask(self.page)

    async def edit_the_adventure(self) -> None:
        adventure = self.view.world.adventure_state
        await live_editor.open_editor(self.page, self.session, adventure, lambda: None)

    async def narrate(self) -> None:
        await self.ask_prose(_("Narrate"), _("Everybody reads this:"), "narrate")
