"""A game of Delve at a table: actions as text, and every die given by the test.

Dice are written "4/6 1/8": a 4 on a d6, then a 1 on a d8. The monsters, hazards and rewards are
the table's own, so that tuning the data cannot break a test of the rules.
"""

import functools

import pytest
from attrs import evolve

from dungeons_tui.content.language import translator
from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.delve.game import Delve
from dungeons_tui.games.delve.model.content import Band, Level, Monster, Place
from dungeons_tui.games.delve.model.monsters import Danger
from dungeons_tui.games.delve.model.world import Item, Room
from dungeons_tui.games.registry import load_game

GAME = load_game("delve")
say = translator("en")
NAMES = ("Ann", "Bob", "Cy", "Di")
NATURES = ("humanoid", "animal", "undead", "demon", "construct")
COVERED = set()  # the classes, items and spells that some test is about
_in_play = set()


def _monster(key, level=1, nature="humanoid", hp=50, die=8, **more):
    return Monster(key, Localized(key), Localized(key), level, nature, hp, die, "", **more)


def _place(key, **more):
    return Place(key, Localized(key), Localized(key), **more)


_REAL = GAME.content
CONTENT = evolve(
    _REAL,
    numbers=evolve(
        _REAL.numbers,
        **dict.fromkeys(("item_percent", "event_percent", "sign_percent", "find_percent"), 0),
        wanderer_die=6,
        wandering_event_percent=0,
    ),
    level=(
        Level(1, _REAL.level[0].drained, (2,), "simple"),
        Level(2, _REAL.level[1].drained, (4,), "rare"),
        Level(4, _REAL.level[2].drained, (6,), "rare", 1),
        Level(6, _REAL.level[3].drained, (6, 6), "precious"),
    ),
    band=(Band(16, {"empty": 100}, (0, 0, 100, 0), 4, 2, 4, "simple"),),
    monster=(
        *(_monster(f"{n}-{level}", level, n, 5, 4) for n in NATURES for level in (1, 2, 3, 4)),
        _monster("keeper", 4, boss=True),
    ),
    depth=tuple(evolve(one, danger=Danger(), ruse_checks=0) for one in _REAL.depth),
    party_size=(Danger(),) * 4,
    trap=(_place("pit"), _place("flames", element="fire")),
    obstacle=(_place("chasm"),),
    boon=(_place("spring", heals=6, mana=1),),
)


def covers(*ids):
    """Marks a test as the proof of these, and fails it if they never come into play."""
    COVERED.update(ids)

    def decorate(test):
        @functools.wraps(test)
        def checked(**case):
            _in_play.clear()
            test(**case)
            assert set(ids) <= _in_play

        return checked

    return decorate


def each(names, *rows):
    """A table of cases, each the proof of the id in its first column."""
    COVERED.update(row[0] for row in rows)
    columns = names.split()

    def decorate(test):
        @functools.wraps(test)
        def checked(**case):
            covers(case[columns[0]])(test)(**case)

        return pytest.mark.parametrize(columns, rows)(checked)

    return decorate


class ScriptedDice(RealDice):
    def __init__(self, rolls):
        pairs = [roll.split("/") for roll in rolls.split()]
        super().__init__(int(face) for face, _ in pairs)
        self.sides = [int(sides) for _, sides in pairs]

    def roll(self, position, sides, alike):
        assert self.sides, f"a d{sides} is missing"
        assert sides == self.sides.pop(0), f"the game rolls a d{sides}"
        return super().roll(position, sides, alike)


class Scenario:
    """Ann, Bob, Cy and Di at the entrance. Each is given as "class thing thing…".

    A spell is known, an item is worn if it can be, and "+item" stays in the pack. Nobody is asked
    about Luck. The rooms around are empty and unseen unless a test charts them.
    """

    def __init__(self, *heroes, house_rules=(), surface=False, **numbers):
        quiet = evolve(CONTENT.numbers, **{"boon_percent": 0, **numbers})
        self.game = Delve(evolve(CONTENT, numbers=quiet))
        specs = tuple(f"{name}:{h.split()[0]}" for name, h in zip(NAMES, heroes, strict=False))
        self.state = self.game.begin(Setup(specs, house_rules), Dice()).state()
        for name, hero in zip(NAMES, heroes, strict=False):
            self._outfit(name, hero.split()[1:])
        if not surface:
            self.do("descend")

    def _outfit(self, name, things):
        spells = tuple(thing for thing in things if thing in CONTENT.spells)
        self.edit(name, gear=(), pack=(), spells=spells, asks_luck="never")
        for thing in (thing for thing in things if thing not in spells):
            self.edit(name, pack=(*self[name].pack, Item(thing.lstrip("+"))))
            if not thing.startswith("+"):
                ways = (f"equip {name} {thing} second", f"equip {name} {thing}")
                if text := next((way for way in ways if not self.offer(way).refusal), None):
                    self.do(text)

    def do(self, text, rolls=""):
        """Take an action, which must roll exactly these dice."""
        script, before = ScriptedDice(rolls), self.world
        play = self._act(text, script)
        assert not script.faces, f"dice left over: {script.faces}"
        self.state = play.state()
        self.told = " ".join(say(event.tell(self.game.content)) for event in play.events)
        assert [say(problem) for problem in self.game.problems(self.state)] == []
        _in_play.update(text.split())
        for hero in before.heroes:
            _in_play.update((hero.calling, *(item.id for item in hero.items)))
        return self

    def refuses(self, text, because):
        with pytest.raises(DungeonsError) as refused:
            self._act(text, Dice())
        assert because in say(refused.value.text)
        return self

    def offer(self, text):
        return Offer(self.game, self.view, self.game.parse(text, self.view))

    def edit(self, name, **changes):
        """Put a hero into a condition that would take long to play out."""
        return self.put(self.world.change(self[name].id, **changes))

    def put(self, world):
        self.state = evolve(self.state, world=world)
        return self

    def chart(self, spot="0,1", doors="....", **holds):
        """Decide what a room holds: by default, the one north of the entrance."""
        return self.put(self.world.chart(spot, Room(CONTENT.room[2].id, doors, **holds)))

    def enter(self, rolls="", **holds):
        return self.chart(**holds).do("go north", rolls)

    def place_foe(self, spot="0,1", **figures):
        """Unless told otherwise, the foe is a humanoid of level 1 with 50 HP and a d8."""
        content = self.game.content
        self.game = Delve(evolve(content, monster=(*CONTENT.monster, _monster("foe", **figures))))
        return self.chart(spot, monster="foe")

    def meet(self, rolls=None, **figures):
        """Walk in on the foe. With no dice given, initiative is a 4 on whatever die it takes."""
        self.place_foe(**figures)
        if rolls is None:
            wanted = self._act("go north", RealDice()).questions[0]
            rolls = f"4/{wanted.sides}"
        return self.do("go north", rolls)

    def melee(self, **figures):
        return self.meet(**figures).do("wait")

    def pack(self, name="Ann"):
        return [item.id for item in self[name].pack]

    def gear(self, name="Ann"):
        return [item.id for item in self[name].gear]

    def __getitem__(self, name):
        return {hero.name: hero for hero in self.world.heroes}[name]

    @property
    def view(self):
        return self.game.view(self.state, PARTY)

    @property
    def world(self):
        return self.state.world

    @property
    def ann(self):
        return self["Ann"]

    @property
    def hp(self):
        return [hero.hp for hero in self.world.heroes]

    @property
    def xp(self):
        return [hero.xp / 12 for hero in self.world.heroes]

    @property
    def dealt(self):
        return self.game.content.monsters["foe"].hp - self.view.phase.hp

    @property
    def at(self):
        return self.world.group.at

    @property
    def phase(self):
        return self.view.phase.kind

    @property
    def question(self):
        return next((question.kind for question in self.view.questions), None)

    def _act(self, text, dice):
        return self.game.act(self.state, self.game.parse(text, self.view), dice)
