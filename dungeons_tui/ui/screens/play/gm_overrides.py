"""Holds the dialogs with which a GM overrules a game that runs itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.gm_actions import FixDice, Narrate
from dungeons_tui.engine.grammar import MAX_PROSE, quote
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.reports import Member
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.start.hero_editor import Hero, HeroEditor
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick, SearchDialog
from dungeons_tui.ui.toolkit.menu import Callback, Row

with on_first_use():
    from dungeons_tui.ui.toolkit import prose_editor

TITLE = _("The GM's hand")

_LONGEST_VALUE = 500


def opens_dialog(label: Text, callback: Callback, about: Text) -> Row:
    return Row(callback, join((label, "…"), ""), callback, about=about)


class GmOverrides:
    """Offers the GM's overrides. A game fills in the first four methods."""

    def __init__(self, page: CampaignPage) -> None:
        self.page, self.session = page, page.session

    def values(self, who: int) -> Iterable[tuple[str, Localized, int]]:
        """Return what `set` can change: each field's id, name and present value."""
        return ()

    def grants(self, who: int) -> Iterable[tuple[Action, Text, Text]]:
        """Return each `grant`, with the thing's name and what it does."""
        return ()

    def revocations(self, who: int) -> Iterable[Action]:
        """Return each `revoke`."""
        return ()

    def own_overrides(self) -> list[Row]:
        """Return the rows for overrides that only this game has."""
        return []

    async def open_menu(self) -> None:
        await self.page.open(Pick(TITLE, self.rows()))

    def rows(self) -> list[Row]:
        narrate = partial(
            self._ask, Narrate.title, _("Everybody reads this:"), "narrate", quote, prose=True
        )
        return [
            opens_dialog(Narrate.title, narrate, _("A line of your own in the log.")),
            opens_dialog(_("Set a value"), self._set, _("HP of 0 kills, and any more revives.")),
            opens_dialog(_("Give"), self._grant, _("Anything from the shop, for nothing.")),
            opens_dialog(_("Take away"), self._revoke, _("Anything that a character has.")),
            *self.own_overrides(),
            opens_dialog(FixDice.title, self._fix, _("Players are told as each die falls.")),
            opens_dialog(
                _("Bring in a new hero"), self._recruit, _("The dead leave room for one.")
            ),
        ]

    def gm_action_row(self, action: Action, label: Text = "", about: Text = "") -> Row:
        offer = self.session.now.offer(action)
        callback = partial(self.page.change, partial(self.session.act, action, offer.view))
        return Row(action, label or offer.label, callback, about=about, refusal=offer.refusal)

    async def _gm_action(self, action: Action) -> None:
        await self.page.change(partial(self.session.act, action))

    async def _ask(
        self,
        title: Text,
        question: Text,
        start: str,
        written: Callable[[str], str],
        now: str = "",
        *,
        prose: bool = False,
    ) -> None:
        async def accept(typed: str) -> None:
            game, view = self.session.game, self.session.view
            action = game.parse(f"{start} {written(typed)}", view)
            if (refusal := game.refusal(view, action)) is not None:
                raise RefusedError(refusal)
            await self._gm_action(action)

        dialog, limit = (prose_editor.ProseEditor, MAX_PROSE) if prose else (Ask, _LONGEST_VALUE)
        await self.page.open(dialog(title, question, now, limit, accept))

    def _selected_first(self) -> Sequence[Member]:
        return sorted(self.page.members, key=lambda one: one is not self.page.member)

    async def _set(self) -> None:
        rows = []
        for one in self._selected_first():
            for field, name, value in self.values(one.id):
                label, question = join((one.name, name), ": "), _("It is {value} now.", value=value)
                ask = partial(self._ask, label, question, f"set {quote(one.name)} {field}", quote)
                rows.append(Row((one.id, field), label, ask, [(str(value), "strong")]))
        await self.page.open(SearchDialog(_("Set a value"), rows))

    async def _grant(self) -> None:
        async def choose(one: Member) -> None:
            rows = [self.gm_action_row(*gift) for gift in self.grants(one.id)]
            await self.page.open(SearchDialog(join((_("Give"), one.name), ": "), rows))

        rows = [Row(one.id, one.name, partial(choose, one)) for one in self._selected_first()]
        await self.page.open(Pick(_("Give"), rows))

    async def _revoke(self) -> None:
        rows = [
            self.gm_action_row(a)
            for one in self._selected_first()
            for a in self.revocations(one.id)
        ]
        if rows:
            await self.page.open(SearchDialog(_("Take away"), rows))
        else:
            self.page.flash(_("Nobody has anything to take."))

    async def _fix(self) -> None:
        view = self.session.view
        question = join(
            (_("Their faces in order, with spaces between."), FixDice().explain(view)), " "
        )
        await self._ask(FixDice.title, question, "fix", str, " ".join(map(str, view.fixed)))

    async def _recruit(self) -> None:
        game = self.session.game
        traits, taken = game.party.options().traits, [one.name for one in self.page.members]
        [spec] = game.party.random_party(Random(len(taken)), self.page.app.say.language, 1)
        parts = game.party.hero_parts(spec)
        hero, story = ("", *parts[1 : len(traits) + 1]), parts[len(traits) + 1 :]

        async def accept(made: Hero) -> None:
            await self._gm_action(game.party.recruit(game.party.hero_spec((*made, *story))))

        await self.page.open(
            HeroEditor(game, _("Bring in a new hero"), traits, hero, taken, accept)
        )
