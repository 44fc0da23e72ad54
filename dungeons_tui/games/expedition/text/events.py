"""Defines what can happen, and how the log tells it. Events hold names, as characters may leave."""

from __future__ import annotations

from typing import Literal, TypeAlias

from attrs import frozen

from dungeons_tui.engine.records import Event, Tone, Verdict
from dungeons_tui.engine.text import Phrase, Text, _, join, n_
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.rules.stats import Bonus
from dungeons_tui.games.expedition.text import describe

CheckKind: TypeAlias = Literal[
    "path", "cross", "trap-luck", "dodge", "cover", "horde-luck", "attack", "defend", "help",
    "search", "carouse", "gamble", "steal",
]  # fmt: skip

_CHECK_NAMES: dict[CheckKind, Phrase] = {
    "path": _("{name} looks for a path"),
    "cross": _("{name} tries to cross"),
    "trap-luck": _("Roll for traps"),
    "dodge": _("{name} braves the traps"),
    "cover": _("{name} clears the way for {other}"),
    "horde-luck": _("Roll for minions"),
    "attack": _("{name} attacks"),
    "defend": _("{name} defends"),
    "help": _("{name} helps {other}"),
    "search": _("{name} searches"),
    "carouse": _("{name} goes carousing"),
    "gamble": _("{name} gambles"),
    "steal": _("{name} tries to steal"),
}


def check_name(deed: CheckKind, name: str, other: str = "") -> Text:
    return _CHECK_NAMES[deed].filled(name=name, other=other)


@frozen(slots=False)
class Check(Verdict):
    deed: CheckKind
    table: str
    face: int
    total: int
    name: str = ""
    other: str = ""
    bonuses: tuple[Bonus, ...] = ()

    def tell(self, content: Content) -> Text:
        table = content.tables[self.table]
        sum_ = (describe.bonus_list(content, self.bonuses), "=", self.total) if self.bonuses else ()
        roll = join((f"[{self.face}]", *sum_), " ")
        deed, result = check_name(self.deed, self.name, self.other), content.rows[self.outcome].name
        if len(table.rows) > 2:
            return _("{deed}: {roll}. {result}.", deed=deed, roll=roll, result=result)
        told = _("{deed}: {roll}, needs {needs}.", deed=deed, roll=roll, needs=table.needs)
        if not self.success or self.deed in ("attack", "help"):
            return told  # the event that follows says the rest
        return join((told, _("Safe.") if self.deed == "defend" else join((result, "."), "")), " ")

    def tone(self) -> Tone:
        return "plain" if self.success else "bad"


@frozen(slots=False)
class Amount:
    """An amount shows how a die gave a number: (die + before) × times + after, never below 0."""

    die: int
    face: int
    total: int
    before: tuple[Bonus, ...] = ()
    times: int = 1
    after: tuple[Bonus, ...] = ()

    def tell(self, content: Content) -> Text:
        shown = f"[{self.face}]" if self.die == 6 else f"[{self.face}]→{(self.face + 1) // 2}"
        before, after = (describe.bonus_list(content, one) for one in (self.before, self.after))
        times = f"{', ' if self.before else ''}×{self.times}" if self.times > 1 else ""
        return join((describe.die(self.die), shown, before, times, after), " ")


@frozen(slots=False)
class Hurt(Event):
    continues = True
    name: str
    amount: Amount
    hp: int

    def tell(self, content: Content) -> Text:
        return _(
            "Loses {total} HP ({roll}), {hp} left.",
            total=self.amount.total,
            roll=self.amount.tell(content),
            hp=self.hp,
        )

    def tone(self) -> Tone:
        return "bad"


@frozen
class Died(Event):
    continues = True
    fatal = True
    name: str

    def tell(self, content: Content) -> Text:
        return _("{name} dies.", name=self.name)

    def tone(self) -> Tone:
        return "grave"


@frozen
class Healed(Event):
    continues = True
    name: str
    amount: Amount
    gained: int
    hp: int

    def tell(self, content: Content) -> Text:
        return _(
            "{name} regains {gained} HP ({roll}), now {hp}.",
            name=self.name,
            gained=self.gained,
            roll=self.amount.tell(content),
            hp=self.hp,
        )

    def tone(self) -> Tone:
        return "good"


@frozen
class Earned(Event):
    continues = True
    name: str
    amount: Amount

    def tell(self, content: Content) -> Text:
        sum_, roll = self.amount.total, self.amount.tell(content)
        return n_(
            "{name} gets {n} coin ({roll}).",
            "{name} gets {n} coins ({roll}).",
            sum_,
            name=self.name,
            roll=roll,
        )

    def tone(self) -> Tone:
        return "gold"


@frozen(slots=False)
class Wounded(Event):
    continues = True
    foe: str
    wounds: int
    needed: int

    def tell(self, content: Content) -> Text:
        left = self.needed - self.wounds
        return _("A hit! {left} to go.", left=left) if left else _("A hit! The foe falls.")

    def tone(self) -> Tone:
        return "good"


@frozen
class SetOut(Event):
    number: int
    place: str
    faction: str
    face: int = 0
    epic: bool = False

    def tell(self, content: Content) -> Text:
        title = _("The Epic adventure") if self.epic else _("Trip {number}", number=self.number)
        faction = content.factions[self.faction].name
        foes = join((f"[{self.face}]" if self.face else "", faction), " ")
        return join((title, content.scenery[self.place], foes), " · ")

    def tone(self) -> Tone:
        return "chapter"


@frozen
class Reason(Event):
    typed: str = ""
    suggested: str = ""

    def tell(self, content: Content) -> Text:
        return self.typed or content.scenery[self.suggested]

    def tone(self) -> Tone:
        return "quiet"


@frozen
class Met(Event):
    """A hazard or a foe comes into sight."""

    what: str
    needed: int = 0

    def tell(self, content: Content) -> Text:
        what = content.scenery[self.what]
        if not self.needed:
            return _("Ahead: {what}.", what=what)
        return n_(
            "{what}! It takes {n} wound to win.",
            "{what}! It takes {n} wounds to win.",
            self.needed,
            what=what,
        )

    def tone(self) -> Tone:
        return "gold"


@frozen
class Foretold(Event):
    """The GM has chosen a row for a roll to come, or with none has let all go."""

    row: str = ""

    def tell(self, content: Content) -> Text:
        if not self.row:
            return _("The dice fall freely again.")
        table, result = content.table_of(self.row).name, content.rows[self.row].name
        return _("{table}: next time, “{result}”.", table=table, result=result)

    def tone(self) -> Tone:
        return "magic"
