"""Holds the simple events of the log: one line of text for each id."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from attrs import frozen

from dungeons_tui.engine.records import Event, Tone
from dungeons_tui.engine.text import Phrase, Text, _, join, signed
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.text import describe

# Saves hold these words, so none may be renamed or removed. Only mypy checks them: in the save
# format the field is any string.
if TYPE_CHECKING:
    NoteId: TypeAlias = Literal[
        "gathered", "joined", "leader", "bought", "sold", "took", "gave", "inherited", "abandoned",
        "adopted", "left", "used", "cast", "prayed", "touched", "amulet", "revived", "rerolled",
        "helped", "round", "minions-beaten", "boss-beaten", "fled", "turned-home", "returned",
        "returned-victorious", "rested", "in-full-health", "upgraded", "won-bet", "lost-bet",
        "caught-cheating", "set-hp", "set-coins", "revoked", "called-off", "chosen", "victory",
        "retired", "defeat", "paid", "robbed", "foe-healed", "last-blows",
    ]  # fmt: skip
else:
    NoteId = str

LAST_BLOWS = _("The foe has one last blow for each who has yet to roll in this round.")
_OWN_SPELL = _("{name} casts a spell: {bonus} to the next roll.")


@frozen(slots=False)
class Note(Event):
    """Represents a simple event, told by filling in the blanks of its line in `_LINES`."""

    what: NoteId
    name: str = ""
    other: str = ""
    number: int = 0
    coins: int = 0
    wares: tuple[str, ...] = ()

    def tell(self, content: Content) -> Text:
        own_spell = self.what == "cast" and self.name == self.other
        return (_OWN_SPELL if own_spell else _LINES[self.what][0]).filled(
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
        return self.what in _CONTINUING


_CONTINUING = ("helped", "won-bet", "lost-bet", "caught-cheating", "in-full-health", "robbed")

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
    "paid": (_("The job is done. Each hero is paid {coins}."), "gold"),
    "robbed": (_("{name} is robbed of {coins}."), "bad"),
    "last-blows": (LAST_BLOWS, "gold"),
    "foe-healed": (_("The foe heals: {bonus} to go."), "bad"),
    "victory": (_("The Epic adventure is won. Songs will be sung. Score: {number}."), "chapter"),
    "retired": (_("The party hangs up its swords. Score: {number}."), "chapter"),
    "defeat": (_("No hero is left alive. The tale ends here. Score: {number}."), "grave"),
}
