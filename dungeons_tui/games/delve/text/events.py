"""Defines what can happen in a dungeon, and how the log tells it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from attrs import frozen

from dungeons_tui.engine.records import Event, Tone, Verdict
from dungeons_tui.engine.text import Phrase, Text, _, join, signed
from dungeons_tui.games.delve.map import grid
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.text import describe


@frozen(slots=False)
class Check(Verdict):
    name: str
    what: str  # a check, a spell, "soothe" or "distract"
    sides: int
    face: int
    needs: int
    source: str = ""

    def tell(self, content: Content) -> Text:
        named = content.names.get(self.source)
        source = describe.bracketed(named) if named else ""
        return _(
            "{name}, {what}: {roll}, needs {needs}.",
            name=self.name,
            what=subject(content, self.what),
            roll=join((describe.rolled_dice((self.sides,), (self.face,)), source), " "),
            needs=self.needs,
        )

    def tone(self) -> Tone:
        return "plain" if self.success else "bad"


def subject(content: Content, what: str) -> Text:
    checks: dict[str, Text] = {
        "soothe": _("Soothing"),
        "chance": _("Chance"),
        "distract": _("Distracting"),
    }
    checks.update(describe.CHECKS.items())
    return checks.get(what) or content.names[what]


@frozen(slots=False)
class Struck(Event):
    """A blow has landed on the monster."""

    name: str  # a hero's, or none if `source` itself strikes
    source: str
    monster: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    hp: int
    change: int = 0  # what the monster's guards, hide or move added to the roll

    def tell(self, content: Content) -> Text:
        source = content.names.get(self.source, "")
        change = signed(self.change) if self.change else ""
        change = "×2" if self.change == sum(self.faces) else change
        roll = join((describe.rolled_dice(self.sides, self.faces), change), " ")
        return _(
            "{name} deals {damage} ({roll}). {monster}: {hp} HP.",
            name=self.name or source,
            damage=sum(self.faces) + self.change,
            roll=join((source if self.name else "", roll)),
            monster=content.names[self.monster],
            hp=self.hp,
        )


@frozen
class Absorbed:
    source: str
    amount: int


@frozen(slots=False)
class Hurt(Event):
    name: str  # a hero's, or none if `creature` is hurt
    source: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    damage: int
    hp: int
    absorbed: tuple[Absorbed, ...] = ()
    creature: str = ""
    times: int = 1
    braced: bool = False  # which halves it

    def tell(self, content: Content) -> Text:
        less = (
            join((f"−{part.amount}", content.names[part.source]), " ") for part in self.absorbed
        )
        rolled = describe.rolled_dice(self.sides, self.faces) if self.sides else str(*self.faces)
        scale = (f"×{self.times}" if self.times > 1 else "", "/2" if self.braced else "")
        words = (
            _("{source}: {name} loses {damage} ({roll}), {hp} HP left.")
            if self.damage
            else _("{source}: {name} is not hurt ({roll}).")
        )
        return words.filled(
            source=content.names[self.source],
            name=self.name or content.names[self.creature],
            damage=self.damage,
            roll=join((rolled, *scale, *less), " "),
            hp=self.hp,
        )

    def tone(self) -> Tone:
        return "bad" if self.damage else "plain"


@frozen
class Fell(Event):
    continues = True
    fatal = True
    name: str
    stone: bool = False

    def tell(self, content: Content) -> Text:
        return (
            _("{name} turns to stone.", name=self.name)
            if self.stone
            else _("{name} dies.", name=self.name)
        )

    def tone(self) -> Tone:
        return "grave"


if TYPE_CHECKING:  # in the save format it is any string
    Fate: TypeAlias = Literal["slain", "petrified", "banished", "soothed"]
else:
    Fate = str

_FATES: dict[Fate, Phrase] = {
    "slain": _("{monster} falls."),
    "petrified": _("{monster} turns to stone."),
    "banished": _("{monster} is cast back into the abyss."),
    "soothed": _("{monster} grows calm and lets the party pass."),
}


@frozen
class Overcome(Event):
    continues = True
    triumph = True
    monster: str
    fate: Fate

    def tell(self, content: Content) -> Text:
        return _FATES[self.fate].filled(monster=content.names[self.monster])

    def tone(self) -> Tone:
        return "good"


@frozen(slots=False)
class Entered(Event):
    spot: str
    place: str
    first: bool = False

    def tell(self, content: Content) -> Text:
        place = content.places[self.place]
        heading = join((place.name, grid.format_spot(self.spot)), " ")
        return join((heading, place.about), ". ") if self.first else heading

    def tone(self) -> Tone:
        return "gold" if self.first else "quiet"


@frozen
class EnteredRegion(Event):
    region: str

    def tell(self, content: Content) -> Text:
        region = content.regions[self.region]
        return join((region.name, region.about), ". ")

    def tone(self) -> Tone:
        return "chapter"


@frozen
class FindMade(Event):
    find: str

    def tell(self, content: Content) -> Text:
        ware = content.wares[self.find]
        found = _("A find: {item}! {about}", item=ware.name, about=ware.about)
        power = describe.power(content, ware)
        return join((found, " (", power, ")"), "") if power else found

    def tone(self) -> Tone:
        return "magic"


@frozen
class Stocked(Event):
    spot: str
    things: tuple[str, ...] = ()

    def tell(self, content: Content) -> Text:
        things = describe.room_contents(content, self.things)
        return _(
            "The room at {spot} now holds: {things}.",
            spot=grid.format_spot(self.spot),
            things=things,
        )

    def tone(self) -> Tone:
        return "magic"
