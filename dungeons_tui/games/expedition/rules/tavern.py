"""Defines the three town rolls: carousing, gambling and stealing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from attrs import frozen

from dungeons_tui.engine.grammar import Flag, OneOf, arg
from dungeons_tui.engine.records import Action, Question
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.expedition.combat.damage import Damage
from dungeons_tui.games.expedition.items.coins import Coins
from dungeons_tui.games.expedition.items.shop import upgrade
from dungeons_tui.games.expedition.items.trading import too_poor
from dungeons_tui.games.expedition.model.content import Content, Row
from dungeons_tui.games.expedition.model.world import Play, PlayOrView, View
from dungeons_tui.games.expedition.rules.actions import Personal, dead_refusal, missing_item_refusal
from dungeons_tui.games.expedition.rules.healing import Healing, unhurt_refusal
from dungeons_tui.games.expedition.rules.rolls import Bonuses, CheckRoll, with_consumables
from dungeons_tui.games.expedition.rules.stats import Bonus, missing_hp, stats_of
from dungeons_tui.games.expedition.story.tale import tell
from dungeons_tui.games.expedition.text import describe
from dungeons_tui.games.expedition.text.arguments import COINS, ITEM, names
from dungeons_tui.games.expedition.text.notes import Note
from dungeons_tui.games.expedition.text.rulebook import rows_in_brief, ware_effect

HEALING = "healing"


class TownRoll(CheckRoll):
    __slots__ = ()
    optional = True

    def closed(self, now: PlayOrView) -> Text | None:
        """Say why this character may not make the roll at all."""
        one = now.world[self.who]
        if not one.trips:
            return _("Not before a first trip.")
        if self.tested in one.spent.town_rolls:
            return _("Only once after each trip.")
        if one.role == "pet" and self.tested != "carousing":
            return _("A pet can only carouse.")
        return dead_refusal(one)

    def refusal(self, view: View) -> Text | None:
        return self.closed(view) or self.item_refusal(view)

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        if one.role != "pet":
            tell(play, "town", self.tested, hero=one.name, skip=one.id)
        super().run(play)

    def pay(self, play: Play) -> None:
        super().pay(play)
        made = play.world[self.who].spent.town_rolls
        play.world = play.world.spend(self.who, town_rolls=(*made, self.tested))


@frozen
class Carouse(TownRoll):
    verb = Localized("carouse", "кутить")
    title = _("Carouse")
    deed = "carouse"
    tested = "carousing"
    item: str = arg(ITEM, "")

    def closed(self, now: PlayOrView) -> Text | None:
        if refusal := super().closed(now):
            return refusal
        return None if now.world.trip.won else _("Only after a victory over a Boss.")

    def explain(self, view: View) -> Text:
        return join((super().explain(view), rows_in_brief(view.content, self.table(view))), " ")

    def outcome(self, play: Play, row: Row, success: bool) -> None:
        play.then(Tips(self.who))
        if not success:
            play.then(Damage(self.who, row.die))
        elif row is self.table(play).rows[-1]:
            play.ask(Feast(self.who))
        elif missing_hp(play.content, play.world[self.who]):
            play.then(Healing(self.who, self.who, row.die))
        else:
            play.emit(Note("in-full-health", play.world[self.who].name))


@frozen
class Tips(Personal):
    """This step pays a Bard for any evening of carousing that they survive."""

    def run(self, play: Play) -> None:
        one = play.world[self.who]
        source = stats_of(play.content, one).having("tips_die")
        if source and one.alive:
            play.then(Coins(self.who, source.effects.tips_die))


def _rewards(content: Content) -> dict[str, Localized]:
    return {**names(content.upgrades), HEALING: Localized("healing", "лечение")}


def _feast_die(content: Content) -> int:
    return content.tables[Carouse.tested].rows[-1].die


@frozen
class Reward(Action):
    verb = Localized("reward", "награда")
    choice: str = arg(OneOf(_("REWARD"), lambda view: _rewards(view.content)))

    def actors(self, view: View) -> tuple[int, ...]:
        return tuple(question.who for question in view.questions if isinstance(question, Feast))

    def refusal(self, view: View) -> Text | None:
        guest = view.world[self.actors(view)[0]]
        return unhurt_refusal(view, guest) if self.choice == HEALING else None

    def label(self, view: View) -> Text:
        if self.choice == HEALING:
            return _("Heal {die} HP", die=describe.die(_feast_die(view.content)))
        return view.content.wares[self.choice].name

    def explain(self, view: View) -> Text:
        ware = view.content.wares.get(self.choice)
        return ware_effect(view.content, ware) if ware else _("The die is rolled after the choice.")

    def run(self, play: Play) -> None:
        who = play.answered(Feast).who
        if self.choice == HEALING:
            play.then(Healing(who, who, _feast_die(play.content)))
        else:
            upgrade(play, who, play.content.wares[self.choice])
            play.emit(Note("upgraded", play.world[who].name, wares=(self.choice,)))


@frozen
class Feast(Question):
    verbs = (Reward,)
    who: int

    def prompt(self, view: View) -> Text:
        return _(
            "{name} is the toast of the town. Choose a reward.", name=view.world[self.who].name
        )

    def actions(self, view: View) -> Iterable[Action]:
        return [Reward(choice) for choice in _rewards(view.content)]


@frozen
class Gamble(TownRoll):
    verb = Localized("gamble", "играть")
    deed = "gamble"
    tested = "gambling"
    coins: int = arg(COINS, 0, skippable=True)
    items: tuple[str, ...] = arg(ITEM, (), skippable=True)
    cheat: bool = arg(Flag(Localized("cheat", "мухлевать")), False, skippable=True)

    def stake(self, now: PlayOrView) -> int:
        return self.coins + sum(now.content.wares[item].price for item in self.items)

    def closed(self, now: PlayOrView) -> Text | None:
        one = now.world[self.who]
        if stats_of(now.content, one).having("no_gambling"):
            return _("{name} is too holy to gamble.", name=one.name)
        return super().closed(now)

    def refusal(self, view: View) -> Text | None:
        if refusal := self.closed(view):
            return refusal
        if not self.stake(view):
            return _("Name some coins or an item.")
        limit = view.content.numbers.stake_limit
        if "stake-limit" in view.world.house_rules and self.stake(view) > limit:
            return _("The house rule allows no stake above {limit}.", limit=limit)
        return too_poor(view, self.who, self.coins) or missing_item_refusal(
            view, self.who, self.items
        )

    def label(self, view: View) -> Text:
        goods = describe.goods(view.content, self.coins, self.items)
        if self.cheat:
            return _("Cheat, staking {goods}", goods=goods)
        return _("Stake {goods}", goods=goods)

    def explain(self, view: View) -> Text:
        beating = describe.die(view.content.numbers.cheat_die)
        risk = _("A natural 1 means a beating: {die} damage.", die=beating) if self.cheat else ""
        return join((super().explain(view), _("A win doubles the stake."), risk), " ")

    def extra_bonuses(self, now: PlayOrView) -> Bonuses:
        return (Bonus("cheat", now.content.numbers.cheat),) if self.cheat else ()

    def worth(self, now: PlayOrView, bonuses: Bonuses) -> list[int]:
        first, *others = (2 * rank for rank in super().worth(now, bonuses))
        return [first - self.cheat, *others]

    def outcome(self, play: Play, row: Row, success: bool) -> None:
        if success:
            play.world = play.world.pay(self.who, self.stake(play))
            play.emit(Note("won-bet", coins=self.stake(play)))
            return
        for item in self.items:
            play.world = play.world.put(play.world[self.who].without(item))
        play.world = play.world.pay(self.who, -self.coins)
        play.emit(Note("lost-bet", coins=self.coins, wares=self.items))

    def settle(self, play: Play, face: int, bonuses: Bonuses) -> None:
        super().settle(play, face, bonuses)
        if self.cheat and face == 1:
            play.emit(Note("caught-cheating"))
            play.then(Damage(self.who, play.content.numbers.cheat_die))


@frozen
class Steal(TownRoll):
    verb = Localized("steal", "красть")
    title = _("Steal")
    deed = "steal"
    tested = "stealing"

    def explain(self, view: View) -> Text:
        caught, loot = (describe.die(row.die) for row in self.table(view).rows)
        stakes = _("Success: {loot} coins. Failure: {damage} damage.", loot=loot, damage=caught)
        return join((super().explain(view), stakes), " ")

    def outcome(self, play: Play, row: Row, success: bool) -> None:
        play.then(Coins(self.who, row.die, haul=True) if success else Damage(self.who, row.die))


def tavern_offers(view: View) -> Iterator[Action]:
    for one in view.world.living:
        yield from with_consumables(view, Carouse(one.id))
        for cheat in (False, True):
            for coins in sorted({1, view.world.purse(one.id)} - {0}):
                yield Gamble(one.id, coins, cheat=cheat)
            for item in dict.fromkeys(one.items):
                yield Gamble(one.id, items=(item,), cheat=cheat)
        yield Steal(one.id)
