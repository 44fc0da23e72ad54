"""Holds the small dialogs that turn a few keys into a DmD action."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from attrs import evolve

from dungeons_tui.engine import grammar
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.combat.attacks import Assault
from dungeons_tui.games.dmd.gm.checks import Respond
from dungeons_tui.games.dmd.items.inventory import Loot
from dungeons_tui.games.dmd.model.enums import LANGUAGES, STATS, Language
from dungeons_tui.games.dmd.model.world import AskedCheck, Creature, View
from dungeons_tui.games.dmd.rules.powers import AimedPower
from dungeons_tui.games.dmd.rules.searching import Study
from dungeons_tui.games.dmd.rules.stealing import Steal
from dungeons_tui.games.dmd.text import arguments
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.offer_rows import odds_columns
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick
from dungeons_tui.ui.toolkit.lines import Line
from dungeons_tui.ui.toolkit.menu import Callback, Row

with on_first_use():
    from dungeons_tui.ui.toolkit import prose_editor

_AIMED = (Assault, AimedPower, Steal, Study, Loot)


def relabelled(row: Row, wording: Callable[[Text], Text]) -> Row:
    """Reword a row's label, and each of its shorter ones alike."""
    return evolve(
        row,
        label=wording(row.label),
        shorter=lambda: ((wording(label), value) for label, value in row.shorter()),
    )


class Prompts:
    """Makes DmD's rows, and asks for whatever an action still needs."""

    def __init__(self, page: CampaignPage) -> None:
        self.page, self.session = page, page.session

    @property
    def view(self) -> View:
        return self.session.view

    def offer(self, action: Action) -> Offer:
        return self.session.now.offer(action)

    def row(self, offer: Offer, label: Text = "") -> Row:
        about = offer.action.explain(offer.view) if offer.refusal is None else offer.refusal
        take = partial(self.page.take, offer)
        chance = partial(odds_columns, self.page.app.say, offer)
        label = label or offer.label
        shorter = partial(self._shorter, offer, label)
        return Row(
            offer.action, label, take, chance, about, offer.refusal, subject=offer, shorter=shorter
        )

    def row_of(self, action: Action, label: Text = "") -> Row:
        return self.row(self.offer(action), label)

    def rows_of(self, actions: Iterable[Action]) -> list[Row]:
        return [self.row_of(action) for action in actions]

    def _shorter(self, offer: Offer, label: Text) -> Iterator[tuple[Text, Line]]:
        """Shorten a row: first the target goes by its token, and then the odds lose their word."""
        say, action, labels = self.page.app.say, offer.action, [label]
        one_of_many = isinstance(action, Steal) and action.item  # they differ by what is taken
        if isinstance(action, _AIMED) and (foe := offer.view.world.find(action.whom)):
            what = (
                offer.view.content.book.name(action.what)
                if isinstance(action, AimedPower)
                else say(action.verb).capitalize()
            )
            if not one_of_many:
                token = arguments.token(foe, say.language, offer.view.world)
                labels.append(join((what, token), " → "))
        yield labels[-1], odds_columns(say, offer)
        for text in labels:
            yield text, odds_columns(say, offer, worded=False)

    async def do(self, action: Action) -> None:
        await self.page.take(self.offer(action))

    async def pick(self, title: Text, actions: Sequence[Action]) -> None:
        if actions:
            await self.page.open(Pick(title, self.rows_of(actions)))
        else:
            self.page.flash(_("There is nobody to aim it at."))

    async def _typed(self, line: str) -> None:
        """Run a command that was typed in a dialog.

        A refusal keeps the dialog open, with what was typed.
        """
        offer = self.offer(self.session.game.parse(line, self.view))
        if offer.refusal is not None:
            raise RefusedError(offer.refusal)
        await self.page.take(offer)

    def word_for(self, one: Creature) -> str:
        """Tell how this seat names a creature in a command."""
        return arguments.WHO.write(one.id, self.view)

    def word_for_several(self, creatures: Sequence[Creature]) -> str:
        return arguments.TARGETS.write_several([one.id for one in creatures], self.view)

    async def command(self, *parts: str) -> None:
        await self._typed(" ".join(map(grammar.quote, parts)))

    async def ask_words(self, title: Text, question: Text, *first: str, value: str = "") -> None:
        """Ask for words that become the rest of a command."""
        start = " ".join(map(grammar.quote, first))
        await self.page.open(
            Ask(title, question, value, 60, lambda typed: self._typed(f"{start} {typed}"))
        )

    def asking(self, title: Text, question: Text, *first: str, value: str = "") -> Callback:
        """Return what a row does that asks as `ask_words` does."""
        return partial(self.ask_words, title, question, *first, value=value)

    async def ask_first(
        self, title: Text, question: Text, limit: int, read: Callable[[str], Callback]
    ) -> None:
        """Ask for a name. `read` may refuse it, or else returns the next question."""
        ask = Ask(title, question, "", limit, lambda typed: ask.closing(read(typed))())
        await self.page.open(ask)

    async def ask_text(self, title: Text, question: Text, verb: str, *first: str) -> None:
        """Ask for a command's last argument, with that argument's limits."""
        declared = grammar.arguments(grammar.find_verb(verb, self.session.game.verbs))
        slot, accept = [*declared.values()][-1].slot, partial(self.command, verb, *first)
        assert isinstance(slot, grammar.FreeText)
        await self.page.open(
            Ask(title, question, "", slot.limit, accept, paragraphs=slot.paragraphs)
        )

    async def ask_prose(
        self, title: Text, question: Text, verb: str, *first: str, text: str = ""
    ) -> None:
        """Ask as `ask_text` does, in an editor of several lines that starts with `text`."""
        accept = partial(self.command, verb, *first)
        await self.page.open(
            prose_editor.ProseEditor(title, question, text, grammar.MAX_PROSE, accept)
        )

    async def respond(self, check: AskedCheck) -> None:
        """Rolls a check that the GM has asked for, or asks what the real die shows."""
        if not check.real:
            await self.do(Respond(check.who))
            return
        one, question = self.view.world[check.who], _("Roll a d20, and give its face.")
        title = join((one.label, STATS[check.stat]), ": ")
        await self.ask_words(title, question, "respond", self.word_for(one))

    async def speak_as(self, one: Creature) -> None:
        def asking(language: Language) -> Row:
            name = LANGUAGES[language]
            ask = partial(self.ask_text, one.label, name, "speak", self.word_for(one), language)
            return Row(language, name, ask)

        rows = [asking(language) for language in (one.languages if one.hero else LANGUAGES)]
        await self.page.open(Pick(_("{name} speaks. In which language?", name=one.label), rows))
