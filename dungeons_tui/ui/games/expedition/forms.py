"""Asks for the parts of an action that has several: setting out, a gift, a bet, a new companion."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import islice

from attrs import evolve

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.grammar import MAX_DIGITS
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.text import Text, _, join, tidy_text
from dungeons_tui.games.expedition.items.trading import Give
from dungeons_tui.games.expedition.model.world import Character, Role, View
from dungeons_tui.games.expedition.phases.departure import MAX_REASON, Depart
from dungeons_tui.games.expedition.rules.heroes import free_name, usual_race
from dungeons_tui.games.expedition.rules.tavern import Gamble
from dungeons_tui.games.expedition.story.quests import old_foe
from dungeons_tui.games.expedition.text.arguments import COINS
from dungeons_tui.games.expedition.text.events import Died
from dungeons_tui.ui import keys
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.start.hero_editor import Hero, HeroEditor
from dungeons_tui.ui.toolkit.dialogs import Ask, Dialog
from dungeons_tui.ui.toolkit.field import Field
from dungeons_tui.ui.toolkit.menu import Row, Rows, checkbox, option_value

_REMEMBERED = 300  # actions, for which the name of one who died is not suggested again


class Form(Dialog):
    def __init__(self, page: CampaignPage, title: Text, preface: Text = "") -> None:
        super().__init__(title, preface)
        self._page = page
        self.view: View = page.session.view

    def submit(self, key: str, action: Action, label: Text = "") -> Row:
        row = self._page.row(self._page.session.now.offer(action), label)
        return evolve(row, key=key, choose=self.closing(row.choose))


class Departure(Form):
    HEADING = _("Setting out")
    ABOUT = _("Choose who lives in the dungeon, or roll for it, and type a reason if you have one.")

    def __init__(self, page: CampaignPage, action: Depart) -> None:
        view = page.session.view
        members = page.session.now.summary.members
        hurt = [f"{m.name} {m.hp}/{m.max_hp}" for m in members if 0 < 2 * m.hp <= m.max_hp]
        preface = (
            action.explain(view) if action.epic else "",
            _("Badly hurt: {names}.", names=join(hurt)) if hurt else "",
            action.reason(view),
        )
        super().__init__(page, action.label(view), join(preface, " "))
        self._action = action
        self.field: Field = Field(limit=MAX_REASON)
        self.placeholder = _("Why go? Type a reason, or one will be suggested")

    def rows(self) -> Rows:
        going = evolve(self._action, why=tidy_text(self.field.value))
        about = (
            _("Each faction and Boss has a twist, which the rulebook tells.")
            if self.view.world.board
            else _("The faction changes the story, not the numbers.")
        )
        rows = [evolve(self.submit("roll", going, _("Let the die decide")), about=about)]
        for face, faction in enumerate(self.view.content.faction, 1):
            label = join((f"[{face}]", faction.name), " ")
            row = self.submit(faction.id, evolve(going, faction=faction.id), label)
            row = evolve(row, about=join(minions.name for minions in faction.minions))
            if foe := old_foe(self.view.world, faction):
                name = self.view.content.scenery[foe]
                waiting = _("The Boss from whom the party fled is waiting: {name}.", name=name)
                row = evolve(row, about=waiting, value=[(self.app.say(_("an old foe")), "bad")])
            rows.append(row)
        return rows


class GoodsForm(Form):
    """Asks for some of a character's coins and items."""

    KEYS = (keys.CHOOSE, keys.MOVE, keys.LESS, keys.MORE, keys.BACK)
    ABOUT = _(
        "← and → change a value, and Enter on the coins lets you type a sum. The first row does it."
    )

    def __init__(self, page: CampaignPage, title: Text, purse: int, coins: int) -> None:
        super().__init__(page, title)
        self.one = self.view.world[page.member.id]
        self._purse, self.coins = purse, min(coins, purse)
        self._ticked: set[int] = set()
        self._sum_chosen = False  # until then, ticking an item takes the coins off

    @property
    def items(self) -> tuple[str, ...]:
        return tuple(item for at, item in enumerate(self.one.items) if at in self._ticked)

    def goods_rows(self) -> list[Row]:
        about = _("← and → change the sum; Enter lets you type it.")
        sum_ = option_value(f"{self.coins} / {self._purse}")
        rows = [Row("coins", _("Coins"), self._ask_coins, sum_, about, adjust=self._add)]
        for at, item in enumerate(self.one.items):
            ware = self.view.content.wares[item]
            value = [(f"{ware.price} ¤ ", "gold"), *checkbox(at in self._ticked)]
            rows.append(Row(at, ware.name, value=value, adjust=partial(self._tick, at)))
        return rows

    def _add(self, step: int) -> None:
        self.coins, self._sum_chosen = (self.coins + step) % (self._purse + 1), True

    def _tick(self, at: int, _step: int) -> None:
        self._ticked ^= {at}
        self.coins *= self._sum_chosen

    async def _ask_coins(self) -> None:
        def accept(typed: str) -> None:
            coins = COINS.read(typed.strip(), self.view)
            if coins > self._purse:
                raise InvalidError(_("The purse holds only {coins}.", coins=self._purse))
            self.coins, self._sum_chosen = coins, True

        await self.open(Ask(_("Coins"), _("How many?"), str(self.coins), MAX_DIGITS, accept))


class Gift(GoodsForm):
    HEADING = _("Giving")

    def __init__(self, page: CampaignPage) -> None:
        one = page.session.view.world[page.member.id]
        super().__init__(page, join((one.name, _("Give…")), ": "), one.coins, one.coins)
        others = [other for other in self.view.world.living if other is not one]
        self._takers = [other for other in others if other.role != "pet"] or [one]
        self._to = 0
        self.menu.sync()
        self.menu.point_at("to")

    def rows(self) -> Rows:
        taker = self._takers[self._to]
        give = Give(self.one.id, taker.id, self.coins, self.items)
        return [
            self.submit("give", give),
            Row("to", _("To whom"), value=option_value(taker.name), adjust=self._next_taker),
            *self.goods_rows(),
        ]

    def _next_taker(self, step: int) -> None:
        self._to = (self._to + step) % len(self._takers)


class Bet(GoodsForm):
    HEADING = _("Gambling")

    def __init__(self, page: CampaignPage) -> None:
        purse = page.session.view.world.purse(page.member.id)
        super().__init__(page, join((page.member.name, _("Gambling")), ": "), purse, 1)

    def rows(self) -> Rows:
        bet = Gamble(self.one.id, self.coins, self.items)
        return [
            self.submit("fair", bet),
            self.submit("cheat", evolve(bet, cheat=True)),
            *self.goods_rows(),
        ]


def recruiting(
    page: CampaignPage,
    title: Text,
    role: Role,
    action: Callable[..., Action],
    like: Character | None = None,
) -> HeroEditor:
    """Return the form for a recruit, with the race and class of the one that it is `like`.

    `action` is made from the name, the race and, but for a pet, the class.
    """
    game, view = page.session.game, page.session.view
    traits = game.party.options().traits[: 1 if role == "pet" else None]
    usual = (usual_race(view.content, role), *(trait.options[0].id for trait in traits[1:]))
    lately = islice(page.session.history(), _REMEMBERED)
    dead = {event.name for turn in lately for event in turn.events if isinstance(event, Died)}
    name = free_name(view, role, {*dead, *view.world.fallen})
    hero = (name, like.race, like.hero_class) if like else (name, *usual)

    async def accept(made: Hero) -> None:
        await page.take(page.session.now.offer(action(*made)))

    return HeroEditor(game, title, traits, hero, [one.name for one in page.members], accept)
