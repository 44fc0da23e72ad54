"""The table of a game that runs itself: players keep to their own, and a GM may overrule it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random

from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.gm_actions import FixDice, Narrate
from dungeons_tui.engine.grammar import MAX_PROSE, quote
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.reports import Member
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.play.screen import PlayScreen
from dungeons_tui.ui.screens.start.hero_editor import Hero, HeroEditor
from dungeons_tui.ui.toolkit.dialogs import Ask, Pick, SearchDialog
from dungeons_tui.ui.toolkit.menu import Callback, Row, Rows

_TITLE = _("The GM's hand")
_LONGEST_VALUE = 500


def opens_dialog(label: Text, callback: Callback, about: Text) -> Row:
    return Row(callback, join((label, "…"), ""), callback, about=about)


class OverridableScreen(PlayScreen):
    """A game fills in the methods of the first group."""

    def values(self, who: int) -> Iterable[tuple[str, Localized, int]]:
        """What `set` can change: each field's id, name and present value."""
        return ()

    def grants(self, who: int) -> Iterable[tuple[Action, Text, Text]]:
        """Each `grant`, with the thing's name and what it does."""
        return ()

    def revocations(self, who: int) -> Iterable[Action]:
        """Each `revoke`."""
        return ()

    def own_overrides(self) -> list[Row]:
        return []

    @property
    def own(self) -> list[Member]:
        """A player's characters, the living first. Other seats have none of their own."""
        game, view = self.session.game, self.session.view
        if view.seat.role != "player":
            return []
        held = (one for one in self.members if game.seats.speaks_for(view, (one.id,)))
        return sorted(held, key=lambda one: not one.hp)

    def select_own(self) -> None:
        own = self.own
        if own and (self.member not in own or (own[0].hp and not self.member.hp)):
            self.session.selected = own[0].id

    def avoid_risky_row(self, *perilous: type[Action]) -> None:
        """While a player waits, the cursor must not fall by itself on what merely is allowed."""
        row = self.menu.current
        action = row.subject.action if row and isinstance(row.subject, Offer) else None
        if self.own and action and (action.optional or isinstance(action, perilous)):
            rolls = (row for row in self.menu.choices if isinstance(row.subject, Offer))
            due = next((row for row in rolls if row.subject.action.rolls), None)
            self.menu.point_at(due and due.key)

    def answers(self) -> Rows:
        game, now, view = self.session.game, self.session.now, self.session.view
        if not view.questions or any(offer.refusal is None for offer in now.offers):
            return super().answers()
        asked = (
            game.seats.name_of(view, who) if who else _("the Leader")
            for who in game.seats.asked(view)
        )
        label = _("Waiting for an answer: {names}", names=join(asked))
        return [Row("waiting", label, about=_("That is for another player."))]

    def key_enabled(self, key: keys.Key) -> bool:
        if key is keys.OVERRIDE:
            return bool(self.session.game.any_time(self.session.view))
        return super().key_enabled(key)

    def menu_extras(self) -> list[Row]:
        row = Row(keys.OVERRIDE, _TITLE, self.action_override)
        return [row] if self.key_enabled(keys.OVERRIDE) else []

    async def action_override(self) -> None:
        if not self.key_enabled(keys.OVERRIDE):
            return
        narrate = partial(
            self._ask, Narrate.title, _("Everybody reads this:"), "narrate", quote, prose=True
        )
        rows = [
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
        await self.open(Pick(_TITLE, rows))

    def gm_action_row(self, action: Action, label: Text = "", about: Text = "") -> Row:
        offer = self.session.now.offer(action)
        callback = partial(self._change, partial(self.session.act, action, offer.view))
        return Row(action, label or offer.label, callback, about=about, refusal=offer.refusal)

    async def _gm_action(self, action: Action) -> None:
        await self._change(partial(self.session.act, action))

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

        limit = MAX_PROSE if prose else _LONGEST_VALUE
        await self.open(Ask(title, question, now, limit, accept, paragraphs=prose))

    def _selected_first(self) -> Sequence[Member]:
        return sorted(self.members, key=lambda one: one is not self.member)

    async def _set(self) -> None:
        rows = []
        for one in self._selected_first():
            for field, name, value in self.values(one.id):
                label, question = join((one.name, name), ": "), _("It is {value} now.", value=value)
                ask = partial(self._ask, label, question, f"set {quote(one.name)} {field}", quote)
                rows.append(Row((one.id, field), label, ask, [(str(value), "strong")]))
        await self.open(SearchDialog(_("Set a value"), rows))

    async def _grant(self) -> None:
        async def choose(one: Member) -> None:
            rows = [self.gm_action_row(*gift) for gift in self.grants(one.id)]
            await self.open(SearchDialog(join((_("Give"), one.name), ": "), rows))

        rows = [Row(one.id, one.name, partial(choose, one)) for one in self._selected_first()]
        await self.open(Pick(_("Give"), rows))

    async def _revoke(self) -> None:
        rows = [
            self.gm_action_row(a)
            for one in self._selected_first()
            for a in self.revocations(one.id)
        ]
        if rows:
            await self.open(SearchDialog(_("Take away"), rows))
        else:
            self.flash(_("Nobody has anything to take."))

    async def _fix(self) -> None:
        view = self.session.view
        question = join(
            (_("Their faces in order, with spaces between."), FixDice().explain(view)), " "
        )
        await self._ask(FixDice.title, question, "fix", str, " ".join(map(str, view.fixed)))

    async def _recruit(self) -> None:
        game = self.session.game
        traits, taken = game.party.options().traits, [one.name for one in self.members]
        [spec] = game.party.random_party(Random(len(taken)), self.app.say.language, 1)
        parts = game.party.hero_parts(spec)
        hero, story = ("", *parts[1 : len(traits) + 1]), parts[len(traits) + 1 :]

        async def accept(made: Hero) -> None:
            await self._gm_action(game.party.recruit(game.party.hero_spec((*made, *story))))

        await self.open(HeroEditor(game, _("Bring in a new hero"), traits, hero, taken, accept))
