"""Defines what only the GM can do, at any moment."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.sources import RealDice
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.gm_actions import FixDice, GmAction, GmMark, Narrate
from dungeons_tui.engine.grammar import Amount, FreeText, OneOf, arg
from dungeons_tui.engine.play import DieWanted
from dungeons_tui.engine.refusals import NO_CHANGE, name_refusal
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.expedition.combat.damage import set_hp
from dungeons_tui.games.expedition.gm.recheck import recheck
from dungeons_tui.games.expedition.items.shop import upgrade
from dungeons_tui.games.expedition.items.trading import cannot_hold
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import Character, Play, View, one_less
from dungeons_tui.games.expedition.rules.actions import missing_item_refusal, party_is_full
from dungeons_tui.games.expedition.rules.heroes import read_hero
from dungeons_tui.games.expedition.rules.party import Join
from dungeons_tui.games.expedition.rules.stats import stats_of
from dungeons_tui.games.expedition.text.arguments import WHO, names
from dungeons_tui.games.expedition.text.events import Died, Foretold
from dungeons_tui.games.expedition.text.notes import Note

FIELDS = {"hp": Localized("HP", "ХП"), "coins": Localized("Coins", "Монеты")}
_FIELD = OneOf(_("FIELD"), lambda view: FIELDS)


def value_of(one: Character, field: str) -> int:
    """Return the present value of one of `FIELDS`."""
    return {"hp": one.hp, "coins": one.coins}[field]


def grantable(content: Content) -> dict[str, Localized]:
    """List what the GM can give: items and upgrades. A companion has to be bought."""
    return {ware.id: ware.name for ware in content.ware if ware.is_item or ware.kind == "upgrade"}


_GRANTABLE = OneOf(_("WARE"), lambda view: grantable(view.content))


@frozen
class Override(GmAction):
    who: int = arg(WHO)

    def change(self, play: Play) -> None:
        """Make the change.

        It is marked as the GM's first, and what was waiting is checked afterwards.
        """

    def run(self, play: Play) -> None:
        play.emit(GmMark())
        self.change(play)
        recheck(play)


@frozen
class Set(Override):
    verb = Localized("set", "задать")
    title = _("Set a value")
    field: str = arg(_FIELD)
    value: int = arg(Amount(_("VALUE")))

    def label(self, view: View) -> Text:
        return join((join((view.world[self.who].name, FIELDS[self.field]), ": "), self.value), " ")

    def refusal(self, view: View) -> Text | None:
        one = view.world[self.who]
        if self.value == value_of(one, self.field):
            return NO_CHANGE
        if self.field == "coins":
            return cannot_hold(one, 1, ())
        if self.value > (most := stats_of(view.content, one).max_hp):
            return _("For {name} it can be at most {limit}.", name=one.name, limit=most)
        return party_is_full(view) if not one.alive and one.role == "hero" else None

    def change(self, play: Play) -> None:
        one = play.world[self.who]
        if self.field == "coins":
            play.world = play.world.change(one.id, coins=self.value)
            play.emit(Note("set-coins", one.name, coins=self.value))
        elif not one.alive:
            play.world = play.world.change(one.id, hp=self.value, buried=False)
            play.emit(Note("revived", one.name, number=self.value))
        else:
            set_hp(play, one, self.value)
            play.emit(Note("set-hp", one.name, number=self.value) if self.value else Died(one.name))


@frozen
class Grant(Override):
    verb = Localized("grant", "выдать")
    title = _("Give")
    ware: str = arg(_GRANTABLE)

    def label(self, view: View) -> Text:
        name, goods = view.world[self.who].name, view.content.wares[self.ware].name
        return _("Give to {name}: {goods}", name=name, goods=goods)

    def refusal(self, view: View) -> Text | None:
        items = (self.ware,) if view.content.wares[self.ware].is_item else ()
        return cannot_hold(view.world[self.who], 0, items)

    def change(self, play: Play) -> None:
        ware = play.content.wares[self.ware]
        if ware.is_item:
            play.world = play.world.hand(self.who, ware.id)
        else:
            upgrade(play, self.who, ware)
        play.emit(Note("upgraded", play.world[self.who].name, wares=(ware.id,)))


@frozen
class Revoke(Override):
    verb = Localized("revoke", "отнять")
    title = _("Take away")
    ware: str = arg(_GRANTABLE)

    def label(self, view: View) -> Text:
        name, goods = view.world[self.who].name, view.content.wares[self.ware].name
        return _("Take from {name}: {goods}", name=name, goods=goods)

    def refusal(self, view: View) -> Text | None:
        upgraded = self.ware in view.world[self.who].upgrades
        return None if upgraded else missing_item_refusal(view, self.who, (self.ware,))

    def change(self, play: Play) -> None:
        one = play.world[self.who]
        if self.ware in one.items:
            one = one.without(self.ware)
        else:
            one = evolve(one, upgrades=one_less(one.upgrades, self.ware))
        most = stats_of(play.content, one)
        spent = evolve(one.spent, rerolls=min(one.spent.rerolls, most.rerolls))
        play.world = play.world.put(evolve(one, hp=min(one.hp, most.max_hp), spent=spent))
        play.emit(Note("revoked", one.name, wares=(self.ware,)))


@frozen
class Fix(FixDice):
    verb = Localized("fix", "подкрутить")


@frozen
class Result(GmAction):
    """The GM chooses the row that a table gives next.

    With none, every table is left to the dice.
    """

    verb = Localized("result", "исход")
    title = _("Choose a table's result")
    row: str = arg(OneOf(_("RESULT"), lambda view: names(view.content.rows)), "", rest=True)

    def label(self, view: View) -> Text:
        return view.content.rows[self.row].name if self.row else _("Leave every table to the dice")

    def refusal(self, view: View) -> Text | None:
        so = self.row in view.world.chosen if self.row else not view.world.chosen
        return NO_CHANGE if so else None

    def run(self, play: Play) -> None:
        table = play.content.table_of(self.row) if self.row else None
        others = (row for row in play.world.chosen if play.content.table_of(row) is not table)
        play.world = evolve(play.world, chosen=(*others, self.row) if table else ())
        play.emit(GmMark(audience=()))
        play.emit(Foretold(self.row, audience=()))
        wanted = play.questions[0] if play.questions else None
        if isinstance(wanted, DieWanted) and not wanted.faces and not play.fixed:
            if not play.dice.real:  # or a die that is still wanted would be rolled for the player
                play.dice = RealDice((), play.dice.seed)
            play.step(play.answered(DieWanted).step)


@frozen
class Recruit(GmAction):
    verb = Localized("recruit", "принять")
    title = _("Bring in a new hero")
    spec: str = arg(FreeText(_("NAME:RACE:CLASS"), 100), rest=True)

    def refusal(self, view: View) -> Text | None:
        try:
            hero = read_hero(view.content, self.spec)
        except InvalidError as error:
            return error.text
        if any(isinstance(step, Join) for step in view.agenda):  # their places and names are taken
            return _("The party is still gathering. Roll the die first.")
        taken = (one.name for one in view.world.characters)
        return party_is_full(view) or name_refusal(hero.name, taken)

    def run(self, play: Play) -> None:
        play.emit(GmMark())
        Join(read_hero(play.content, self.spec), len(play.world.characters)).run(play)
        recheck(play)


VERBS: tuple[type[GmAction], ...] = (Narrate, Set, Grant, Revoke, Fix, Result, Recruit)
