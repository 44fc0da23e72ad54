"""Holds the simple events of the log: one line of text for each id."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from attrs import frozen

from dungeons_tui.engine.records import Event, Tone
from dungeons_tui.engine.text import Phrase, Text, _, join
from dungeons_tui.games.delve.model.content import Content, Monster
from dungeons_tui.games.delve.text import describe

# Saves hold these words, so none may be renamed or removed. Only mypy checks them: in the save
# format the field is any string.
if TYPE_CHECKING:
    NoteId: TypeAlias = Literal[
        "braced", "covered", "distracted", "kept-purse", "robbed", "fled", "recovered", "sapped",
        "corroded", "seared", "sprouted", "head-burnt", "rallied", "guard-falls", "ruse",
        "caught", "outwitted", "paused",
        "rumour", "descended", "surfaced", "met", "wanderer", "spotted", "surprised", "ambush",
        "trap", "obstacle", "boon", "chest", "locked-chest", "chest-left",
        "foreseen", "foreseen-chest", "unhurt",
        "unlocked", "failed", "resisted", "broke", "xp", "lone-xp", "own-xp", "level", "gold",
        "party-level", "boon-kept",
        "found", "left-lying", "learned", "healed", "form-healed", "mana", "revived", "cast",
        "used", "luck", "paid", "summoned", "dispelled", "skips", "harmless", "immune", "shrugged",
        "self-immune", "double-hit", "double-missed", "charm", "petrify", "round", "engaged",
        "passed", "crossing", "recruited", "retreated", "stepped-back", "slipped", "relic",
        "relic-home", "bought", "sold", "recharged", "equipped", "removed", "dropped", "picked-up",
        "gave", "gave-gold", "lit", "doused", "order", "split", "seeped", "joined", "switched",
        "recalled", "forgotten", "rescued", "set-hp", "set-gold", "set-mana", "set-luck", "set-xp",
        "granted", "revoked", "called-off", "victory", "retired", "defeat",
        "event", "walked-on", "paid-hp", "paid-luck", "paid-gold", "mended", "charted", "guide",
        "sensed", "find-took-hp", "salvaged", "more-gold", "led-home",
    ]  # fmt: skip
else:
    NoteId = str


@frozen(slots=False)
class Note(Event):
    """Represents a simple event, told by filling in the blanks of its line in `_LINES`."""

    what: NoteId
    name: str = ""
    other: str = ""
    number: int = 0
    things: tuple[str, ...] = ()
    sides: int = 0
    face: int = 0
    times: int = 1  # what the face is multiplied by

    def tell(self, content: Content) -> Text:
        described = [
            content.places.get(key) or content.monsters.get(key) or content.events.get(key)
            for key in self.things
        ]
        times = f" ×{self.times}" if self.times > 1 else ""
        rolled = describe.rolled_dice((self.sides,), (self.face,)) if self.sides else ""
        roll = describe.bracketed(rolled, times) if self.sides else ""
        return _LINES[self.what][0].filled(
            name=self.name,
            other=self.other,
            number=self.number,
            gold=describe.gold(self.number),
            xp=describe.xp(self.number),
            things=describe.names(content, self.things),
            about=join((thing.about for thing in described if thing), " "),
            ruse=join(one.ruse.about for one in described if isinstance(one, Monster) and one.ruse),
            roll=roll,
            if_rolled=join((" ", roll), "") if self.sides else "",
        )

    def tone(self) -> Tone:
        return _LINES[self.what][1]

    @property
    def continues(self) -> bool:  # type: ignore[override]
        return self.what in _CONTINUING


_CONTINUING: frozenset[NoteId] = frozenset(
    ("xp", "lone-xp", "gold", "healed", "unhurt", "unlocked", "broke", "found", "left-lying",
     "surprised", "spotted", "mana", "resisted", "failed", "form-healed", "immune",
     "paid-hp", "paid-luck", "paid-gold", "mended", "charted", "salvaged", "more-gold",
     "distracted", "sapped", "corroded", "seared", "guard-falls", "caught")
)  # fmt: skip


_LINES: dict[NoteId, tuple[Phrase, Tone]] = {
    "rumour": (_("Rumour puts the relic and its guardian at {other}."), "chapter"),
    "descended": (_("Down into the dungeon."), "chapter"),
    "surfaced": (_("Daylight. Rest restores health and mana."), "chapter"),
    "met": (_("{things}! {about}"), "grave"),
    "wanderer": (_("A wanderer has come this way {roll}."), "bad"),
    "spotted": (_("The party may still step back unharmed."), "good"),
    "surprised": (_("Leaving now would cost a blow."), "bad"),
    "ambush": (_("An ambush!"), "grave"),
    "trap": (_("A trap: {things}. {about}"), "bad"),
    "obstacle": (_("In the way: {things}. {about}"), "gold"),
    "boon": (_("{things}. {about}"), "good"),
    "boon-kept": (_("{things}. Nobody needs it now, and it will keep."), "good"),
    "chest": (_("The chest opens."), "gold"),
    "locked-chest": (_("There is a locked chest here."), "gold"),
    "chest-left": (_("The locked chest at {other} stays on the map, to wait for a pick."), "gold"),
    "foreseen": (_("A glimpse of {other}: {things}."), "magic"),
    "foreseen-chest": (_("A chest there holds {gold} and: {things}."), "magic"),
    "unhurt": (_("Unhurt."), "good"),
    "unlocked": (_("The lock gives."), "good"),
    "failed": (_("Nothing happens."), "bad"),
    "resisted": (_("It has no hold."), "good"),
    "broke": (_("Lost: {things}."), "bad"),
    "xp": (_("+{xp} XP each."), "good"),
    "lone-xp": (_("+{xp} XP."), "good"),
    "own-xp": (_("{name} gains {xp} XP {roll}."), "good"),
    "level": (_("{name} reaches level {number}!"), "chapter"),
    "party-level": (_("The party reaches level {number}!"), "chapter"),
    "gold": (_("Gold: {number}{if_rolled}."), "gold"),
    "found": (_("{name} takes: {things}."), "gold"),
    "left-lying": (_("Nobody has room for: {things}."), "gold"),
    "learned": (_("{name} learns: {things}."), "magic"),
    "healed": (_("{name} regains {number} HP{if_rolled}."), "good"),
    "form-healed": (_("{things} regains {number} HP{if_rolled}."), "good"),
    "mana": (_("{name} regains {number} mana."), "magic"),
    "revived": (_("{name} comes back with 1 HP: {things}."), "good"),
    "cast": (_("{name} casts: {things}."), "magic"),
    "used": (_("{name} uses: {things}."), "magic"),
    "luck": (_("{name} spends Luck on a [{number}] and rolls again {roll}."), "magic"),
    "paid": (_("{name} puts {number} HP into the blow."), "plain"),
    "summoned": (_("{things} takes the front."), "magic"),
    "dispelled": (_("It ends: {things}."), "quiet"),
    "skips": (_("{things} does not attack."), "good"),
    "harmless": (_("{things} cannot harm {name}."), "good"),
    "immune": (_("{things} is immune to that."), "bad"),
    "shrugged": (_("{things} is immune to the enemy's blow."), "good"),
    "self-immune": (_("{things} strikes itself, but is immune to its own blow."), "plain"),
    "double-hit": (_("The blow strikes the double {roll}."), "good"),
    "double-missed": (_("The double fools nobody {roll}."), "plain"),
    "charm": (_("{things} weaves a charm."), "bad"),
    "petrify": (_("{things} turns its stony gaze."), "bad"),
    "braced": (_("{name} braces."), "plain"),
    "covered": (_("{name} steps in front of {other}."), "plain"),
    "distracted": (_("{things} loses its chance."), "good"),
    "kept-purse": (_("{name} keeps hold of the purse."), "good"),
    "robbed": (_("{name} is robbed of {gold}."), "bad"),
    "fled": (_("{things} is gone, and with it {gold}."), "bad"),
    "recovered": (_("The stolen purse is recovered."), "gold"),
    "sapped": (_("{name} loses {number} mana."), "bad"),
    "corroded": (_("Corroded by {number}: {things}."), "bad"),
    "seared": (_("The fire stops it from growing back."), "good"),
    "sprouted": (_("{things} grows another head."), "bad"),
    "head-burnt": (_("{things} loses a head to the fire."), "good"),
    "rallied": (_("Guards close ranks: {number}."), "bad"),
    "guard-falls": (_("A guard takes the hit, and falls."), "plain"),
    "ruse": (_("{name} goes for the relic alone. {ruse}"), "gold"),
    "caught": (_("{name} is caught!"), "grave"),
    "outwitted": (_("{things} has noticed nothing."), "good"),
    "paused": (_("The next round needs thought."), "quiet"),
    "round": (_("Round {number}."), "quiet"),
    "engaged": (_("The group closes in."), "plain"),
    "passed": (_("{name} holds back."), "quiet"),
    "crossing": (_("The group is to cross."), "plain"),
    "recruited": (_("{name} joins the party."), "plain"),
    "retreated": (_("The group retreats."), "bad"),
    "stepped-back": (_("The group steps back."), "plain"),
    "slipped": (_("The group slips past."), "good"),
    "relic": (_("The relic is taken! Now bring it to the Surface."), "chapter"),
    "relic-home": (_("The relic sees daylight. The party may retire, or seek another."), "chapter"),
    "bought": (_("{name} buys: {things} ({gold})."), "gold"),
    "sold": (_("{name} sells: {things} ({gold})."), "gold"),
    "recharged": (_("{name} recharges: {things}."), "magic"),
    "equipped": (_("{name} equips: {things}."), "plain"),
    "removed": (_("{name} puts away: {things}."), "plain"),
    "dropped": (_("{name} drops: {things}."), "plain"),
    "picked-up": (_("{name} takes: {things}."), "plain"),
    "gave": (_("{name} hands over to {other}: {things}."), "plain"),
    "gave-gold": (_("{name} hands over to {other}: {gold}."), "plain"),
    "lit": (_("{name} lights: {things}."), "plain"),
    "doused": (_("{name} puts the light out."), "plain"),
    "order": (_("Marching order: {other}."), "plain"),
    "split": (_("Going their own way: {other}."), "plain"),
    "seeped": (_("{name} seeps through alone, and can let the others in from there."), "magic"),
    "joined": (_("Together again: {other}."), "plain"),
    "switched": (_("Meanwhile: {other}."), "chapter"),
    "recalled": (_("None of it has happened yet. The vision fades."), "chapter"),
    "forgotten": (_("The vision is let go."), "quiet"),
    "rescued": (_("The party wakes on the Surface, robbed of its gold and packs."), "chapter"),
    "set-hp": (_("{name} now has {number} HP."), "magic"),
    "set-gold": (_("{name} now has {gold}."), "gold"),
    "set-mana": (_("{name} now has {number} mana."), "magic"),
    "set-luck": (_("{name} now has {number} Luck."), "magic"),
    "set-xp": (_("{name} now has {number} XP."), "magic"),
    "granted": (_("{name} gains: {things}."), "gold"),
    "revoked": (_("{name} loses: {things}."), "bad"),
    "called-off": (_("The roll that was waiting is called off."), "quiet"),
    "event": (_("{things}. {about}"), "magic"),
    "walked-on": (_("The group walks on."), "quiet"),
    "paid-hp": (_("{name} gives up {number} HP."), "bad"),
    "paid-luck": (_("{name} gives up {number} Luck."), "bad"),
    "paid-gold": (_("It costs {gold}."), "plain"),
    "mended": (_("Armour, shields and staffs are as new."), "good"),
    "charted": (_("Rooms added to the map: {number}."), "magic"),
    "guide": (_("{name} chooses the way."), "quiet"),
    "sensed": (_("{things} senses something at {other}."), "magic"),
    "find-took-hp": (_("{things} costs {name} {number} HP."), "bad"),
    "salvaged": (_("The trap is taken apart: {things}."), "good"),
    "more-gold": (_("{things}: {gold} more."), "gold"),
    "led-home": (_("{things} leads the way to the entrance."), "magic"),
    "victory": (_("The party retires in glory. Score: {number}."), "chapter"),
    "retired": (_("The party hangs up its swords. Score: {number}."), "chapter"),
    "defeat": (_("No hero is left alive. The tale ends here. Score: {number}."), "grave"),
}
