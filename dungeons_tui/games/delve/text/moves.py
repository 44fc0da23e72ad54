"""Describes the monsters' moves: their names, their rules, and the warning before each."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from attrs import frozen

from dungeons_tui.engine.records import Event, Tone
from dungeons_tui.engine.text import Phrase, Text, _, join
from dungeons_tui.games.delve.combat import moves
from dungeons_tui.games.delve.combat.state import battle_of, foe, front
from dungeons_tui.games.delve.model.content import Content, Monster
from dungeons_tui.games.delve.model.monsters import Move
from dungeons_tui.games.delve.model.world import PlayOrView
from dungeons_tui.games.delve.rules.danger import later_lives
from dungeons_tui.games.delve.text import describe


class Words(NamedTuple):
    name: Text
    warning: Phrase
    rule: Text


WORDS: dict[Move, Words] = {
    "strike": Words(_("blow"), _("It will strike {name} for {die}."), _("Its die, at the front.")),
    "wind-up": Words(
        _("wind-up"),
        _("It is winding up: no blow, and shots and bolts deal double."),
        _("No attack: something worse is coming. Shots and bolts deal it double damage."),
    ),
    "crush": Words(
        _("crushing blow"),
        _("It will crush {name} for {die}!"),
        _("Three times its die, at the front."),
    ),
    "reach": Words(
        _("lunge"),
        _("It will lunge at {name} for {die}! Shots and bolts deal double."),
        _("Its die, at a hero in the back row if there is one. Shots and bolts deal it double "
          "damage."),
    ),
    "sweep": Words(
        _("sweep"),
        _("It will sweep everyone for {die}!"),
        _("One roll of its plain die, at everyone."),
    ),
    "parry": Words(
        _("riposte"),
        _("It waits, and answers a melee blow with {die}!"),
        _("Twice its die if it is struck in melee, and otherwise no attack."),
    ),
    "shell": Words(
        _("cover"),
        _("It takes cover: half damage, and no attack this round."),
        _("No attack. It takes half damage, rounded up."),
    ),
    "corrode": Words(
        _("corrosion"),
        _("It will strike {name} for {die}, and corrode gear by {number}!"),
        _("A blow, after which shield and armour each lose its level plus 1 in durability."),
    ),
    "drain": Words(
        _("life drain"),
        _("It will drain {name} for {die}, and heal as much!"),
        _("A blow that heals it by the HP taken."),
    ),
    "sap": Words(
        _("mana drain"),
        _("It will strike {name} for {die}, and take {number} mana!"),
        _("A blow at a caster in any row, who also loses its level in mana."),
    ),
    "mend": Words(
        _("regeneration"),
        _("It will strike {name} for {die}, and regain {number} HP unless burnt."),
        _("A blow. Then it regains twice its level in HP, unless fire hurt it in this round."),
    ),
    "steal": Words(
        _("theft"),
        _("It will snatch {name}'s purse!"),
        _("It takes all the gold of the richest hero. Overcome it to get that back."),
    ),
    "flee": Words(
        _("escape"),
        _("It will run off with {gold}!"),
        _("It leaves for good with what it stole, and gives no XP or loot."),
    ),
    "rally": Words(
        _("rally"),
        _("It will strike {name} for {die}, and call its guards."),
        _("A blow. Then come guards, one for each hero in the back row; each stops one hit."),
    ),
    "sprout": Words(
        _("new head"),
        _("It will strike {name} for {die}, and grow a head unless burnt!"),
        _("A blow. Then it grows a head, or loses one if fire hurt it in this round. Each head "
          "adds its die once more to a blow."),
    ),
    "spores": Words(
        _("spores"),
        _("It will thicken the spores: {number} damage to all, each round!"),
        _("No blow. The cloud deals 1 more to every hero in each round, through armour. Any "
          "protection from poison stops it."),
    ),
    "vent": Words(
        _("blast"),
        _("It opens up: it takes double damage, then blasts everyone for {die}!"),
        _("It has no hide and takes double damage. Then one roll of its plain die, at everyone."),
    ),
    "echo": Words(
        _("echo"),
        _("It will throw this round's hardest hit back at whoever dealt it!"),
        _("Whoever hit it hardest in this round takes the same damage."),
    ),
}  # fmt: skip


def explained(monster: Monster) -> list[Text]:
    """Give the rule of each move that a monster makes."""
    return [
        join((WORDS[move].name, WORDS[move].rule), ": ") for move in dict.fromkeys(monster.moves)
    ]


def multiplied(sides: int, times: int) -> Text:
    return join((describe.dice(sides), f"×{times}" if times > 1 else ""), "")


@frozen(slots=False)
class Announced(Event):
    """The monster shows what it will do in this round."""

    move: Move
    name: str = ""  # of the hero whom it is aimed at
    creature: str = ""  # or the summoned creature
    sides: int = 0
    times: int = 1
    number: int = 0

    def tell(self, content: Content) -> Text:
        move = "strike" if self.move == "sap" and not self.number else self.move
        return WORDS[move].warning.filled(
            name=self.name or content.names.get(self.creature, ""),
            die=multiplied(self.sides, self.times) if self.sides else 0,
            number=self.number,
            gold=describe.gold(self.number),
        )

    def tone(self) -> Tone:
        return "bad" if moves.MOVES[self.move].breaks or self.times else "gold"


def announcement(now: PlayOrView, move: Move) -> Announced:
    battle, monster = battle_of(now), foe(now)
    aimed = moves.targets(now, move)
    who = aimed[0] if aimed else front(now)
    numbers: dict[Move, int] = {
        "corrode": moves.corrosion(monster),
        "sap": min(monster.level, now.world[who].mana) if who else 0,
        "mend": moves.mending(monster),
        "flee": battle.stolen,
        "spores": min(moves.MOST_GROWTH, battle.cloud + 1),
    }
    return Announced(
        move,
        now.world[who].name if who else "",
        "" if who else battle.stand_ins[0].source,
        max(moves.move_die(now, move, one) for one in aimed or (who,)),
        moves.multiplier(now, move),
        numbers.get(move, 0),
    )


def warning(now: PlayOrView) -> Text:
    """Say what the monster will do in this round."""
    if not now.world.standing or not battle_of(now).hp:
        return ""
    move, who = moves.under_way(now), front(now)
    if battle_of(now).lost_attacks or (move == "strike" and not moves.move_die(now, move, who)):
        return _("It will miss its next attack.")
    if move:
        return announcement(now, move).tell(now.content)
    if foe(now).special == "petrify":
        return _("It will turn its stony gaze on {name}!", name=now.world[who].name)
    return _("It will try to charm {name}!", name=now.world[who].name)


def conditions(now: PlayOrView) -> Iterator[Text]:
    """List what has built up in this fight, and the answers given in this round."""
    battle, monster = battle_of(now), foe(now)
    if monster.shifts:
        this, following = (
            describe.ELEMENTS[monster.shifts[(battle.turn + ahead) % len(monster.shifts)]]
            for ahead in (0, 1)
        )
        yield _("immune now: {element}, then {next}", element=this, next=following)
    for number, phrase in (
        (len(later_lives(monster, battle.stage)), _("lives in reserve: {number}")),
        (battle.guards, _("guards: {number}")),
        (battle.heads, _("extra heads: {number}")),
        (battle.cloud, _("spores: {number} a round")),
        (battle.stolen, _("stolen gold: {number}")),
    ):
        if number:
            yield phrase.filled(number=number)
    if battle.burnt:
        yield _("burnt")
    if battle.braced:
        yield _("braced: {names}", names=join(now.world[who].name for who in battle.braced))


@frozen
class StageBegun(Event):
    monster: str
    stage: int  # from 1

    def tell(self, content: Content) -> Text:
        return content.monsters[self.monster].stages[self.stage - 1].about

    def tone(self) -> Tone:
        return "grave"


@frozen
class Risen(StageBegun):
    """The monster was overcome, which is what odds count, but it has another life."""

    triumph = True
