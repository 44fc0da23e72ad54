"""What can happen, and how the log tells it. Events hold names, since characters may leave."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from attrs import frozen

from dungeons_tui.engine.records import Event, Tone, Verdict
from dungeons_tui.engine.text import Phrase, Text, _, join, n_, signed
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
    "trap-luck": _("Traps, by pure luck"),
    "dodge": _("{name} braves the traps"),
    "cover": _("{name} clears the way for {other}"),
    "horde-luck": _("Minions, by pure luck"),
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
    """A die that gives a number: (die + before) × times + after, and never below 0."""

    die: int
    face: int
    total: int
    before: tuple[Bonus, ...] = ()
    times: int = 1
    after: tuple[Bonus, ...] = ()

    def tell(self, content: Content) -> Text:
        shown = f"[{self.face}]" if self.die == 6 else f"[{self.face}]→{(self.face + 1) // 2}"
        parts: list[Text] = [describe.die(self.die), shown]
        if self.before:
            parts.append(describe.bonus_list(content, self.before))
        if self.times > 1:
            parts.append(f", ×{self.times}" if self.before else f"×{self.times}")
        if self.after:
            parts.append(describe.bonus_list(content, self.after))
        return join(parts, " ")


@frozen(slots=False)
class Hurt(Event):
    continues = True
    name: str
    amount: Amount
    hp: int

    def tell(self, content: Content) -> Text:
        return _(
            "Damage {total} ({roll}), {hp} HP left.",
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
        return _("A hit! Wounds: {wounds}/{needed}.", wounds=self.wounds, needed=self.needed)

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


# Saves hold these words, so none may be renamed or removed. Only mypy checks them: in the save
# format the field is any string.
if TYPE_CHECKING:
    NoteId: TypeAlias = Literal[
        "gathered", "joined", "leader", "bought", "sold", "took", "gave", "inherited", "abandoned",
        "adopted", "left", "used", "cast", "prayed", "touched", "amulet", "revived", "rerolled",
        "helped", "round", "minions-beaten", "boss-beaten", "fled", "turned-home", "returned",
        "returned-victorious", "rested", "in-full-health", "upgraded", "won-bet", "lost-bet",
        "caught-cheating", "set-hp", "set-coins", "revoked", "called-off", "chosen", "victory",
        "retired", "defeat",
    ]  # fmt: skip
else:
    NoteId = str


@frozen(slots=False)
class Note(Event):
    """A simple event, told by filling in the blanks of its line in `_LINES`."""

    what: NoteId
    name: str = ""
    other: str = ""
    number: int = 0
    coins: int = 0
    wares: tuple[str, ...] = ()

    def tell(self, content: Content) -> Text:
        return _LINES[self.what][0].filled(
            name=self.name,
            other=self.other,
            number=self.number,
            bonus=signed(self.number),
            coins=describe.coins(self.coins),
            wares=join(describe.counted(content, self.wares)),
            goods=describe.goods(content, self.coins, self.wares),
        )

    def tone(self) -> Tone:
        return _LINES[self.what][1]

    @property
    def continues(self) -> bool:  # type: ignore[override]
        return self.what in ("helped", "won-bet", "lost-bet", "caught-cheating", "in-full-health")


_LINES: dict[NoteId, tuple[Phrase, Tone]] = {
    "gathered": (_("The party gathers in town."), "chapter"),
    "joined": (_("{name} joins the party."), "plain"),
    "leader": (_("{name} is now the Leader."), "plain"),
    "bought": (_("{name} buys: {wares} ({coins})."), "gold"),
    "sold": (_("{name} sells: {wares} ({coins})."), "gold"),
    "took": (_("{name} takes an item instead of the coins: {wares}."), "gold"),
    "gave": (_("{name} hands over to {other}: {goods}."), "plain"),
    "inherited": (_("{name} inherits from {other}: {goods}."), "plain"),
    "abandoned": (_("Left behind with {name}: {goods}."), "bad"),
    "adopted": (_("{name} now follows {other}."), "plain"),
    "left": (_("{name} has nobody to follow, and leaves."), "quiet"),
    "used": (_("{name} uses: {wares}."), "magic"),
    "cast": (_("{name} casts a spell for {other}: {bonus} to the next roll."), "magic"),
    "prayed": (_("{name} prays."), "magic"),
    "touched": (_("{name} lays on hands."), "magic"),
    "amulet": (_("{name} feels the amulet grow warm."), "magic"),
    "revived": (_("{name} comes back to life with {number} HP."), "good"),
    "rerolled": (_("{name} calls on Experience to reroll a [{number}]."), "magic"),
    "helped": (_("{other} gets {bonus}."), "good"),
    "round": (_("Round {number}."), "quiet"),
    "minions-beaten": (_("The minions are routed. The way to the lair is open."), "good"),
    "boss-beaten": (_("The Boss is beaten. The treasure lies unguarded."), "good"),
    "fled": (_("The party flees."), "bad"),
    "turned-home": (_("The party turns home."), "plain"),
    "returned": (_("Back in town."), "chapter"),
    "returned-victorious": (_("Back in town, victorious."), "chapter"),
    "rested": (_("The party rests until every wound has healed."), "good"),
    "in-full-health": (_("{name} is in full health already."), "quiet"),
    "upgraded": (_("{name} gains: {wares}."), "good"),
    "won-bet": (_("Winnings: {coins}."), "gold"),
    "lost-bet": (_("The stake is lost: {goods}."), "bad"),
    "caught-cheating": (_("The cheating is noticed."), "bad"),
    "set-hp": (_("{name} now has {number} HP."), "magic"),
    "set-coins": (_("{name} now has {coins}."), "gold"),
    "revoked": (_("{name} loses: {wares}."), "bad"),
    "called-off": (_("The roll that was waiting is called off."), "quiet"),
    "chosen": (_("The GM chose this result."), "magic"),
    "victory": (_("The Epic adventure is won. Songs will be sung. Score: {number}."), "chapter"),
    "retired": (_("The party hangs up its swords. Score: {number}."), "chapter"),
    "defeat": (_("No hero is left alive. The tale ends here. Score: {number}."), "grave"),
}
