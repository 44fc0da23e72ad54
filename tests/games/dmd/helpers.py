"""A game of DmD at a table: actions as text, and every die given by the test.

The compendium is the table's own, so that tuning the data cannot break a test of the rules.
Everybody has 20 HP, Defence 10, speed 6 and 10 in each stat unless a test says otherwise.
"""

from itertools import cycle

import pytest
from attrs import evolve

from dungeons_tui.content.language import translator
from dungeons_tui.engine.dice.sources import Dice, RealDice
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.play import Play
from dungeons_tui.engine.state import GM
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.game import Dmd
from dungeons_tui.games.dmd.map.fog import update_fog
from dungeons_tui.games.dmd.model.compendium import Calling, Compendium, Level
from dungeons_tui.games.dmd.model.enums import STATS
from dungeons_tui.games.registry import load_game

GAME = load_game("dmd")
say = translator("en")

HEROES = {"1": "Ann", "2": "Bob", "3": "Cy"}
NPCS = {"g": "Gob", "h": "Hob", "k": "Kob", "n": "Ned"}  # Ned is neutral

_LEVELS = (Level(20, 5, 10, 6), Level(4, 1, 1, 1, 1, {"str": 2}, ("bolt",)), Level(4))
_CALLING = Calling(
    "plain",
    Localized("Plain"),
    Localized(),
    Localized(),
    dict.fromkeys(STATS, 10),
    "elvish",
    (),
    _LEVELS,
)
_NUMBERS = evolve(
    GAME.compendium.numbers,
    points=0,
    lowest_score=10,
    score_costs=(0,),
    fist={"bludgeoning": 1},
    notice=5,
)
_RULES = Dmd(Compendium(_NUMBERS, (_CALLING,), (), ()))


def entry(key, **fields):
    return {"id": key, "name": key.capitalize(), **fields}


_ENTRIES = {
    "item": [
        entry("sword", kind="weapon", damage={"slashing": 5}, price=9),
        entry("bow", kind="weapon", damage={"piercing": 3}, range=8),
        entry("mail", kind="armour", defence=3),
        entry("bread", kind="ration"),
        entry("gem"),
        entry("key"),
        entry("potion", kind="consumable", power="mend"),
    ],
    "spell": [
        entry("bolt", level=1, range=6, attack=True, damage={"fire": 4}),
        entry("mend", level=1, range=6, aim="ally", heal=6),
    ],
    "creature": [entry("dummy", hp=20, defence=10, mana=5, fist={"slashing": 2})],
}


def _cells(plan, signs):
    rows = enumerate(plan.split())
    return {sign: [x, y] for y, row in rows for x, sign in enumerate(row) if sign in signs}


def room(key, plan="", **fields):
    """A location. In its plan a digit is a hero and a small letter an NPC, who is its own tag."""
    here = entry(key, **fields)
    placed = [
        {"kind": "dummy", "name": NPCS[sign], "tag": sign, "at": at}
        | ({"side": "allies"} if sign == "n" else {})
        for sign, at in sorted(_cells(plan, NPCS).items())
    ]
    here["creature"] = placed + fields.get("creature", [])
    if plan:
        here["map"] = "\n".join(plan.translate({ord(s): "." for s in (*HEROES, *NPCS)}).split())
        here.setdefault("entrance", _cells(plan, HEROES).get("1", [0, 0]))
    return here


def adventure(plan, here=None, rooms=(), **more):
    entries = {key: _ENTRIES.get(key, []) + more.pop(key, []) for key in _ENTRIES}
    locations = [room("hall", plan, **(here or {})), *rooms]
    return {"format": 1, "name": "Test", "location": locations, **entries, **more}


class _Descending(Dice):
    def __init__(self):
        super().__init__()
        self._faces = cycle(range(20, 0, -1))

    def roll(self, position, sides, alike):
        return next(self._faces)


class Scenario:
    """The GM's seat acts unless another is named. With no plan it is a side view with Ann."""

    def __init__(self, plan="1g", seat="gm", **more):
        self.game = _RULES.with_adventure(adventure(plan, **more))
        cells = _cells(plan, HEROES)
        specs = tuple(f"{HEROES[sign]}:plain" for sign in sorted(cells) or "1")
        play = self.game.begin(Setup(specs), Dice())
        self.state, self.events, self.seat = play.state(), play.events, seat
        for sign, at in cells.items():
            self.edit(HEROES[sign], at=tuple(at))
        hall = evolve(self.world.site("hall"), seen=())
        play = Play(self.game, evolve(self.state, world=self.world.with_site("hall", hall)), Dice())
        update_fog(play)
        self.state = play.state()

    def sit(self, seat):
        self.seat = seat
        return self

    def do(self, text, *faces, seat=None):
        """Take an action, which must roll exactly these dice."""
        dice = RealDice(faces)
        self.play(text, dice, seat)
        assert not dice.faces, f"dice left over: {dice.faces}"
        assert self.question != "die-wanted", "a die is missing"
        return self

    def play(self, text, dice, seat=None):
        view = self.view(seat)
        play = self.game.act(self.state, self.game.parse(text, view), dice, view.seat)
        self.state, self.events = play.state(), play.events
        assert [say(problem) for problem in self.game.problems(self.state)] == []
        return self

    def gm(self, *texts):
        for text in texts:
            self.do(text, seat="gm")
        return self

    def fight(self, text="battle"):
        """The GM begins a battle. Each side's order is that of its names, the heroes first."""
        return self.play(text, _Descending(), "gm")

    def end(self, turns=1):
        for _ in range(turns):
            self.gm(f"end #{self.world.fight.turn}")
        return self

    def refusal(self, text, seat=None):
        view = self.view(seat)
        with pytest.raises(DungeonsError) as refused:
            self.game.act(self.state, self.game.parse(text, view), Dice(), view.seat)
        return say(refused.value.text)

    def refuses(self, text, because, seat=None):
        assert because in self.refusal(text, seat)
        return self

    def offer(self, text, seat=None):
        view = self.view(seat)
        return Offer(self.game, view, self.game.parse(text, view))

    def edit(self, name, **changes):
        """Put a creature into a condition that would take long to play out."""
        self.state = evolve(self.state, world=self.world.put(evolve(self[name], **changes)))
        return self

    def view(self, seat=None):
        return self.game.view(self.state, self.game.seats.named(self.state, seat or self.seat))

    def heard(self, seat):
        events = self.view(seat).seat.heard(self.events)
        return " ".join(say(event.tell(self.game.content)) for event in events)

    def sees(self, seat="party"):
        return [one.label.en for one in self.view(seat).world.creatures if not one.hero]

    def known_map(self, seat="party"):
        view = self.view(seat)
        return " ".join(view.content.location(view.world.stage).rows)

    def __getitem__(self, name):
        return {one.label.en: one for one in self.world.creatures}[name]

    def effects(self, name):
        return [timed.effect for timed in self[name].effects]

    @property
    def told(self):
        return self.heard("gm")

    @property
    def world(self):
        return self.state.world

    @property
    def ann(self):
        return self["Ann"]

    @property
    def gob(self):
        return self["Gob"]

    @property
    def outcome(self):
        """Of the last roll."""
        return [event.outcome for event in self.events if hasattr(event, "outcome")][-1]

    @property
    def turn(self):
        return self.world.label(self.world.fight.turn).en

    @property
    def round(self):
        return self.world.fight.round

    @property
    def movement(self):
        return self.world.fight.movement

    @property
    def order(self):
        return " ".join(one.label.en for one in turns.turn_order(self.world))

    @property
    def phase(self):
        return self.game.view(self.state, GM).phase.kind

    @property
    def question(self):
        return next((question.kind for question in self.state.scenes[0].questions), None)


def duel(*, ann=None, gob=None, plan="1g", **more):
    """Ann's turn, with a sword in her hand."""
    table = Scenario(plan, **more).edit("Ann", **{"hand": "sword", **(ann or {})})
    return table.edit("Gob", **(gob or {})).fight()
