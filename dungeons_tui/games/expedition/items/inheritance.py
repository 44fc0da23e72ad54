"""Lets the Leader share out what the dead leave."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from dungeons_tui.engine.grammar import arg
from dungeons_tui.engine.records import Action, Question
from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.expedition.items.trading import cannot_hold, transfer, transfer_refusal
from dungeons_tui.games.expedition.model.world import Character, Play, PlayOrView, View
from dungeons_tui.games.expedition.text import describe
from dungeons_tui.games.expedition.text.arguments import COINS, ITEM, WHOM
from dungeons_tui.games.expedition.text.notes import Note


def _heirs(now: PlayOrView, body: Character) -> list[Character]:
    """List those who could take any of a dead character's goods, the Leader first."""
    heirs = [
        one for one in now.world.living if one.role == "hero" or (body.items and one.role == "ally")
    ]
    leader = now.world.leader
    return sorted(heirs, key=lambda one: one is not leader)


def _bequeath(play: Play, body: int, heir: int, coins: int, items: tuple[str, ...]) -> None:
    if coins or items:
        transfer(play, body, heir, coins, items)
        names = play.world[heir].name, play.world[body].name
        play.emit(Note("inherited", *names, coins=coins, wares=items))


def _all_of(body: Character, heir: Character) -> tuple[int, tuple[str, ...]]:
    return body.coins if heir.role == "hero" else 0, body.items


def _body(view: View) -> Character:
    return view.world[next(q.body for q in view.questions if isinstance(q, Inheritance))]


@frozen
class Share(Action):
    """The Leader gives some of the goods to one heir, or with none named all that they can hold."""

    verb = Localized("share", "отдать")
    target: int = arg(WHOM)
    coins: int = arg(COINS, 0, skippable=True)
    items: tuple[str, ...] = arg(ITEM, (), skippable=True)

    def goods(self, body: Character, heir: Character) -> tuple[int, tuple[str, ...]]:
        return (self.coins, self.items) if self.coins or self.items else _all_of(body, heir)

    def refusal(self, view: View) -> Text | None:
        body, heir = _body(view), view.world[self.target]
        coins, items = self.goods(body, heir)
        if not coins and not items:
            return cannot_hold(heir, body.coins, ())
        return transfer_refusal(view, body, heir, coins, items)

    def label(self, view: View) -> Text:
        name = view.world[self.target].name
        if not self.coins and not self.items:
            return _("All to {name}", name=name)
        goods = describe.goods(view.content, self.coins, self.items)
        return _("Give to {name}: {goods}", name=name, goods=goods)

    def run(self, play: Play) -> None:
        body = play.world[play.answered(Inheritance).body]
        _bequeath(play, body.id, self.target, *self.goods(body, play.world[self.target]))


@frozen
class Split(Action):
    verb = Localized("split", "поровну")
    title = _("Split the coins evenly")

    def refusal(self, view: View) -> Text | None:
        if _body(view).coins and view.world.living_heroes:
            return None
        return _("There are no coins to split, or no hero to take them.")

    def run(self, play: Play) -> None:
        body = play.world[play.answered(Inheritance).body]
        heroes = [heir for heir in _heirs(play, body) if heir.role == "hero"]
        each, spare = divmod(body.coins, len(heroes))
        for place, hero in enumerate(heroes):
            _bequeath(play, body.id, hero.id, each + (place < spare), ())


@frozen
class Inheritance(Question):
    """The Leader is asked to share out a dead character's goods, until nothing is left."""

    verbs = (Share, Split)
    body: int

    def prompt(self, view: View) -> Text:
        body = view.world[self.body]
        goods = describe.goods(view.content, body.coins, body.items)
        return _("{name} is dead. The Leader shares out: {goods}.", name=body.name, goods=goods)

    def actions(self, view: View) -> Iterable[Action]:
        body = view.world[self.body]
        heirs = _heirs(view, body)
        yield from (Share(heir.id) for heir in heirs)
        if body.coins:
            yield Split()
        for item in dict.fromkeys(body.items if body.coins or body.items[1:] else ()):
            yield from (Share(heir.id, items=(item,)) for heir in heirs)


def hand_out(play: Play) -> None:
    """Pass on the goods of the dead, asking the Leader only if there is a choice."""
    for body in play.world.characters:
        if body.hp or not (body.coins or body.items):
            continue
        heirs = _heirs(play, body)
        if len(heirs) > 1:
            play.ask(Inheritance(body.id))
            return
        for heir in heirs:
            _bequeath(play, body.id, heir.id, *_all_of(body, heir))
