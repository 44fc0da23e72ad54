"""Lets a player make the choices that a hero's levels offer."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Vertical

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.model.compendium import Level
from dungeons_tui.games.dmd.model.world import Creature, View, own_heroes
from dungeons_tui.games.dmd.rules.characters import open_choices
from dungeons_tui.games.dmd.rules.levelling import Learn
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.seat.local import Session
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.dmd import creature_info
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.toolkit.guide import under_a_list
from dungeons_tui.ui.toolkit.lines import heading, prose
from dungeons_tui.ui.toolkit.menu import Heading, Menu, Row, Rows
from dungeons_tui.ui.toolkit.pane import Pane, Panel


def with_a_choice(view: View) -> list[Creature]:
    """Lists this seat's heroes who can make a level's choice now."""
    heroes = () if view.seat.role == "watch" else own_heroes(view)
    return [one for one in heroes if one.up and open_choices(view.content.book, one)]


class LevelUp(CampaignPage):
    KEYS = keys.HERO_SCREEN
    HEADING = _("Level up")
    ABOUT = _(
        "Most levels let a hero take one of a few spells, abilities or traits. A choice waits "
        "until you make it, and the game goes on meanwhile. Later levels are shown for planning."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.menu: Menu = Menu(self.rows, id="menu")
        self.menu.filler = partial(under_a_list, self)
        self._go_to_next_choice()

    @property
    def view(self) -> View:
        return self.session.view

    @property
    def _hero(self) -> Creature:
        return self.view.world[self.member.id]

    @property
    def _levels(self) -> tuple[Level, ...]:
        return self.view.content.book.callings[self._hero.kind].level

    def body(self) -> ComposeResult:
        yield self.title_bar()
        with Container(classes="split"):
            yield self.menu
            with Vertical():
                yield Pane(self._portrait, id="level-hero", classes="boxed")
                yield Pane(self._detail, id="level-option", classes="boxed")

    def _go_to_next_choice(self) -> bool:
        """Selects a hero who has a choice to make, and says whether there is one."""
        waiting = [one.id for one in with_a_choice(self.view)]
        if waiting and self.member.id not in waiting:
            self.session.selected = waiting[0]
        return bool(waiting)

    async def _learn(self, action: Learn) -> None:
        await self.take(self.session.now.offer(action))
        if not self._go_to_next_choice():
            await self.action_back()
        else:
            self.menu.sync()
            self.menu.rewind()

    def rows(self) -> Rows:
        hero = self._hero
        self.menu.title = hero.label
        self.menu.caption = join(one.label for one in with_a_choice(self.view) if one.id != hero.id)
        waiting = open_choices(self.view.content.book, hero)
        later = range(hero.level + 1, len(self._levels) + 1)
        made = (number for number in range(1, hero.level + 1) if number not in waiting)
        groups = ((waiting, _("choose one")), (later, _("later")), (made, _("chosen")))
        return [row for numbers, state in groups for n in numbers for row in self._level(n, state)]

    def _level(self, number: int, state: Text) -> Iterator[Row | Heading]:
        hero, book = self._hero, self.view.content.book
        options = self._levels[number - 1].choice if number <= len(self._levels) else ()
        if options:
            yield Heading(_("Level {level}", level=number), state)
        for key in options:
            action, known = Learn(hero.id, key), key in (*hero.powers, *hero.traits)
            yield Row(
                action,
                book.name(key),
                partial(self._learn, action),
                [("✓", "good")] if known else [],
                refusal=self.session.now.offer(action).refusal,
                subject=(number, key),
            )

    def _portrait(self, width: int, height: int) -> Panel:
        lines = creature_info.sheet(self.app, self.view, self._hero, width, height)
        return Panel(lines, self.app.say(self._hero.label))

    def _detail(self, width: int, _height: int) -> Panel:
        row, say, book = self.menu.current, self.app.say, self.view.content.book
        if row is None:
            return Panel(prose(say(_("This calling's levels offer no choice.")), width))
        number, key = row.subject
        power = book.powers.get(key)
        lines = prose(say(describe.summary_of(book, key)), width, "strong")
        if power and power.effect:
            lines += prose(say(describe.explained(book, power.effect)), width, "magic")
        lines += prose(say((power or book.effects[key]).about), width, "quiet")
        level = self._levels[number - 1]
        lines += [[], heading(say(_("Level {level} also gives", level=number)), width)]
        lines += prose(say(join(describe.gains(book, level), "; ")), width, "gold")
        for gained in (*level.powers, *level.traits):
            lines += prose(say(describe.explained(book, gained)), width, "quiet")
        return Panel(lines, say(row.label))
