"""These events record what happens at the table, and say how the log tells it."""

from __future__ import annotations

from typing import Literal

from attrs import field, frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.gm_actions import GmMark
from dungeons_tui.engine.gm_actions import Narration as Narration
from dungeons_tui.engine.records import Event, Tone, Verdict
from dungeons_tui.engine.state import Seat
from dungeons_tui.engine.text import Localized, Text, _, join, prose, signed
from dungeons_tui.games.dmd.model.compendium import NO_TEXT
from dungeons_tui.games.dmd.model.enums import (
    AFFINITIES,
    DAMAGE_TYPES,
    LANGUAGES,
    STATS,
    Affinity,
    DamageType,
    Language,
    Stat,
)
from dungeons_tui.games.dmd.model.world import COINS, SOMEONE, Content
from dungeons_tui.games.dmd.rules.stats import Bonus
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.games.dmd.text.notes import NOTES, NoteId

Edge = Literal["", "advantage", "disadvantage"]

EDGES: dict[str, Localized] = {
    "advantage": Localized("advantage", "преимущество"),
    "disadvantage": Localized("disadvantage", "помеха"),
}
_SOURCES: dict[str, Text] = {"skill": _("skill"), "gm": _("GM"), **STATS}  # type: ignore[dict-item]


@frozen(slots=False)
class Told(Event):
    """This is an event that names who acted, and perhaps a target."""

    who: Localized = field(default=NO_TEXT, kw_only=True)
    whom: Localized = field(default=NO_TEXT, kw_only=True)
    hides_who: bool = field(default=False, kw_only=True)
    hides_whom: bool = field(default=False, kw_only=True)
    secret: bool = field(default=False, kw_only=True)  # it holds a number for the GM alone

    def masked(self, seat: Seat) -> Event:
        told = self.without_secret_number() if self.secret else self
        told = evolve(told, who=SOMEONE) if self.hides_who else told
        return evolve(told, whom=SOMEONE) if self.hides_whom else told

    def without_secret_number(self) -> Told:
        """Returns the event without the number that only the GM may know."""
        return self


@frozen(slots=False)
class Note(Told):
    """A note is an event that needs only one sentence, which `notes.NOTES` holds."""

    what: NoteId
    thing: Localized = NO_TEXT
    number: int = 0
    items: tuple[str, ...] = ()  # and coins, by `number`
    names: tuple[Localized, ...] = ()
    text: str = ""

    def tell(self, content: Content) -> Text:
        return NOTES[self.what][0].filled(
            who=self.who,
            whom=self.whom,
            thing=self.thing,
            number=self.number,
            goods=list_goods(content, self.items, self.number),
            wares=list_goods(content, self.items, 0),
            price=describe.coins(self.number),
            names=join(self.names),
            text=prose(self.text) if "\n" in self.text else self.text,
        )

    def tone(self) -> Tone:
        return NOTES[self.what][1]


@frozen(slots=False)
class ByHand(Told, GmMark):
    """This marks the next event as the GM's doing, for those who hear of it."""


def list_goods(content: Content, items: tuple[str, ...], coins: int) -> Text:
    return describe.goods(content.book, [key for key in items if key != COINS], coins)


@frozen(slots=False)
class D20Roll:
    """This holds the dice and the bonuses of one d20 roll."""

    faces: tuple[int, ...]
    face: int  # the one that counts
    edge: Edge = ""
    rerolled: bool = False
    bonuses: tuple[Bonus, ...] = ()

    @property
    def total(self) -> int:
        return self.face + sum(bonus.amount for bonus in self.bonuses)

    def tell(self, content: Content) -> Text:
        first = self.faces[:-1] if self.rerolled else self.faces
        bonuses = [
            join(
                (signed(one.amount), _SOURCES.get(one.source) or content.book.name(one.source)), " "
            )
            for one in self.bonuses
        ]
        parts = (
            "".join(f"[{face}]" for face in first),
            EDGES.get(self.edge, ""),
            _("reroll [{face}]", face=self.face) if self.rerolled else "",
            *bonuses,
            f"= {self.total}" if bonuses or self.edge else "",
        )
        return join(parts, " ")


_OUTCOMES: dict[str, Text] = {
    "success": _("Success."),
    "failure": _("Failure."),
    "critical-success": _("Critical success!"),
    "critical-failure": _("Critical failure!"),
    "miss": _("A miss."),
    "hit": _("A hit."),
    "critical": _("A critical hit!"),
}


def _against(roll: Text, target: int | None) -> Text:
    return roll if target is None else _("{roll}, must beat {target}", roll=roll, target=target)


@frozen(slots=False)
class Check(Told, Verdict):
    stat: Stat | None = None
    throw: D20Roll | None = None  # none if the roll was told before its difficulty
    difficulty: int | None = None
    total: int = 0

    def without_secret_number(self) -> Told:
        return evolve(self, difficulty=None)

    def tell(self, content: Content) -> Text:
        roll = self.throw.tell(content) if self.throw else self.total
        secret = _("in secret") if self.audience == () else ""
        roller = join((self.who, STATS[self.stat] if self.stat else "", secret))
        told = join((roller, _against(roll, self.difficulty)), ": ")
        return join((told, _OUTCOMES[self.outcome]), ". ")

    def tone(self) -> Tone:
        return "good" if self.success else "bad"


@frozen(slots=False)
class Rolled(Told):
    """This is a check whose difficulty is still to be named."""

    stat: Stat
    throw: D20Roll

    def tell(self, content: Content) -> Text:
        told = join((join((self.who, STATS[self.stat])), self.throw.tell(content)), ": ")
        return join((told, _("The GM will judge it.")), ". ")


@frozen(slots=False)
class AttackRoll(Told, Verdict):
    throw: D20Roll
    means: str = ""  # a weapon or a power
    defence: int | None = None

    def without_secret_number(self) -> Told:
        return evolve(self, defence=None)

    def tell(self, content: Content) -> Text:
        means = _("({means})", means=content.book.name(self.means)) if self.means else ""
        own_blast = self.who == self.whom and not self.who.ru  # only NPCs may share a name
        line = _("{who} → {who}") if own_blast else _("{who} → {whom}")
        attack = join((line.filled(who=self.who, whom=self.whom), means), " ")
        told = join((attack, _against(self.throw.tell(content), self.defence)), ": ")
        return join((told, _OUTCOMES[self.outcome]), ". ")

    def tone(self) -> Tone:
        return "gold" if self.outcome == "critical" else "plain" if self.success else "quiet"


# What follows the number. Some types are adjectives and some nouns, so no one case serves.
_RUSSIAN_DAMAGE: dict[DamageType, str] = {
    "slashing": "рубящего урона",
    "piercing": "колющего урона",
    "bludgeoning": "дробящего урона",
    "penetrating": "пробивного урона",
    "fire": "урона огнём",
    "cold": "урона холодом",
    "acid": "урона кислотой",
    "force": "силового урона",
    "lightning": "урона электричеством",
    "necrotic": "некротического урона",
    "poison": "урона ядом",
    "psychic": "психического урона",
    "radiant": "урона светом",
    "pure": "чистого урона",
}


@frozen
class Wound:
    type: DamageType
    amount: int
    affinity: Affinity | None = None
    more: tuple[Affinity, ...] = ()  # when several apply together

    @property
    def affinities(self) -> tuple[Affinity, ...]:
        return (self.affinity, *self.more) if self.affinity else ()

    def tell(self) -> Text:
        lost = f"−{self.amount}" if self.amount else "0"
        damage = Localized(
            f"{lost} {DAMAGE_TYPES[self.type].en}", f"{self.amount} {_RUSSIAN_DAMAGE[self.type]}"
        )
        if not self.affinity:
            return damage
        affinities = join(AFFINITIES[one] for one in self.affinities)
        return _("{damage} ({affinities})", damage=damage, affinities=affinities)


@frozen(slots=False)
class Hurt(Told):
    wounds: tuple[Wound, ...]
    hp: int | None = None
    friend: bool = False

    continues = True

    def without_secret_number(self) -> Told:
        return evolve(self, hp=None)

    def tell(self, content: Content) -> Text:
        wounds = join(wound.tell() for wound in self.wounds)
        if self.hp is None:
            return _("{who}: {wounds}.", who=self.who, wounds=wounds)
        return _("{who}: {wounds}; HP {hp}.", who=self.who, wounds=wounds, hp=self.hp)

    def tone(self) -> Tone:
        return "bad" if self.friend else "gold"


@frozen(slots=False)
class Healed(Told):
    amount: int
    hp: int | None = None

    def without_secret_number(self) -> Told:
        return evolve(self, hp=None)

    def tell(self, content: Content) -> Text:
        if self.hp is None:
            return _("{who}: heals {amount}.", who=self.who, amount=self.amount)
        return _("{who}: heals {amount}; HP {hp}.", who=self.who, amount=self.amount, hp=self.hp)

    def tone(self) -> Tone:
        return "good"


@frozen(slots=False)
class Initiative(Told):
    faces: tuple[int, ...]  # the roll, and its rerolls after ties

    continues = True

    def without_secret_number(self) -> Told:
        """Drops the rerolls, which would betray a tie with somebody unseen."""
        return evolve(self, faces=self.faces[:1])

    def tell(self, content: Content) -> Text:
        return join((self.who, "".join(f"[{face}]" for face in self.faces)), " ")

    def tone(self) -> Tone:
        return "quiet"


@frozen(slots=False)
class Speech(Told):
    """These are words said by `who` or, with no speaker, an inscription."""

    text: Localized
    language: Language = "common"
    understood: tuple[int, ...] | None = None  # by which heroes, if not by all
    paragraphs: bool = False  # its line breaks were typed; an adventure's only wrap its file

    def masked(self, seat: Seat) -> Event:
        heard = self.understood is None or seat.hears(Event(audience=self.understood))
        told = self if heard else evolve(self, text=NO_TEXT, language="common", paragraphs=False)
        return Told.masked(told, seat)

    def tell(self, content: Content) -> Text:
        if self.text == NO_TEXT:
            if self.who == NO_TEXT:
                return _("There is an inscription in a language that you do not know.")
            return _("{who} says something in a language that you do not know.", who=self.who)
        foreign = self.language != "common"
        language = _("({language})", language=LANGUAGES[self.language]) if foreign else ""
        speaker = _("The inscription") if self.who == NO_TEXT else self.who
        text = prose(self.text.en) if self.paragraphs else self.text
        return _("{who}: “{text}”", who=join((speaker, language), " "), text=text)

    def tone(self) -> Tone:
        return "quiet" if self.text == NO_TEXT else "magic"
