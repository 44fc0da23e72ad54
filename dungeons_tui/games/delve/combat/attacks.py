"""Defines what a hero can do to the monster without magic: strike, shoot, charm or calm it."""

from __future__ import annotations

from collections.abc import Hashable

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.grammar import Number, arg
from dungeons_tui.engine.records import Action, Step
from dungeons_tui.engine.text import Localized, Text, _, join
from dungeons_tui.games.delve.combat.blows import Blow, CreatureBlow
from dungeons_tui.games.delve.combat.flow import defeat_monster, spend
from dungeons_tui.games.delve.combat.monster_turn import MonsterTurn
from dungeons_tui.games.delve.combat.moves import back_row, next_move
from dungeons_tui.games.delve.combat.state import (
    RoundActionKind,
    battle_of,
    foe,
    foe_target,
    form_die,
    form_of,
    front,
    lead_of,
    next_round,
    no_action_refusal,
    silenced,
    too_close,
)
from dungeons_tui.games.delve.combat.weapons import (
    arrows_left,
    bows,
    melee_dice,
    melee_weapons,
    monster_die,
    weapon_die,
    with_resin_on,
)
from dungeons_tui.games.delve.items.inventory import remove_item
from dungeons_tui.games.delve.model.content import Ware
from dungeons_tui.games.delve.model.world import Play, PlayOrView, View
from dungeons_tui.games.delve.rules.actions import Personal, missing_item_refusal, unable_refusal
from dungeons_tui.games.delve.rules.rolls import CheckRoll, Faces
from dungeons_tui.games.delve.rules.stats import buffs, carried, use_up
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.arguments import ITEM, WHO
from dungeons_tui.games.delve.text.notes import Note

_SOOTHING_DIE = 6


_SOOTHING_MARGIN = 2  # over the monster's level


def back_row_would_act_again(now: PlayOrView) -> bool:
    """Tell whether a hero behind has acted in the opening, and so gains by the first round."""
    battle = battle_of(now)
    return not battle.round and any(deed.who != front(now) for deed in battle.deeds)


@frozen
class Attack(Action):
    """The hero in front strikes. In the opening this also begins the melee."""

    verb = Localized("attack", "атаковать")
    rolls = True
    who: int = arg(WHO, 0, skippable=True)
    paid: int = arg(Number(_("HP")), 0, skippable=True)  # the Monk's
    item: str = arg(ITEM, "", skippable=True)  # a torch or lantern

    def actors(self, view: View) -> tuple[int, ...]:
        return (lead_of(view),)

    def aims_to_defeat(self, view: View) -> bool:
        return True

    def dice(self, now: PlayOrView) -> Faces:
        content, who, target = now.content, front(now), foe_target(now)
        if not who:
            return (monster_die(content.monsters[battle_of(now).stand_ins[0].source], target),)
        if form := form_of(now, who):
            return (form_die(now, form, target),)
        if self.item:
            return content.wares[self.item].dice[:1]
        return melee_dice(content, now.world[who], target, self.paid)

    def refusal(self, view: View) -> Text | None:
        if self.who and self.who != lead_of(view):
            return _("Only the one in front can strike in melee.")
        if not self.paid and not self.item:
            return None
        who = front(view)
        if not who or form_of(view, who) or (self.paid and self.item):
            return _("That blow is not possible now.")
        hero, calling = view.world[who], view.content.callings[view.world[who].calling]
        if self.item:
            ware = view.content.wares[self.item]
            if (
                ware.kind != "light"
                or ware.kind in calling.barred
                or not foe_target(view).is_affected_by("fire")
            ):
                return _("{item}: it would not help {name}.", item=ware.name, name=hero.name)
            return missing_item_refusal(view, who, self.item) or silenced(view, who)
        if self.paid >= len(calling.blows) or melee_weapons(view.content, hero):
            return _("Only an unarmed Monk pays HP for a blow, and at most 3.")
        return None if self.paid < hero.hp else _("A blow cannot take the last HP.")

    def label(self, view: View) -> Text:
        dice = describe.dice(*self.dice(view)) if self.refusal(view) is None else ""
        cost = _("−{hp} HP", hp=self.paid) if self.paid else view.content.names.get(self.item, "")
        return join((join((_("Attack"), dice), " "), cost))

    def explain(self, view: View) -> Text:
        if not back_row(view):
            return _("This ends the round.")
        if back_row_would_act_again(view):
            return _("This skips the back row's second action. To keep it, begin the melee first.")
        return _("This ends the round: the back row acts before it.")

    def run(self, play: Play) -> None:
        if not battle_of(play).round:
            next_round(play)
        if next_move(play) == "parry":
            play.phase = evolve(battle_of(play), provoked=True)
        who = front(play)
        if not who:
            creature = battle_of(play).stand_ins[0]
            play.then(MonsterTurn())
            if (dice := self.dice(play))[0]:
                play.then(CreatureBlow(creature.who, dice, creature.source))
            else:
                play.emit(Note("immune", things=(foe(play).id,)))
            return
        spend(play, who, "other")
        hasted = buffs(play.content, play.world[who], "haste")
        play.then(Strike(self), *([Strike(Attack(paid=self.paid))] if hasted else []))


@frozen
class Strike(Step):
    attack: Attack

    def merge_key(self, play: Play) -> Hashable:
        return battle_of(play), play.world[front(play)].hp

    def run(self, play: Play) -> None:
        hero, attack = play.world[front(play)], self.attack
        attack = attack if attack.paid < hero.hp else Attack()
        dice, form = attack.dice(play), form_of(play, hero.id)
        weapons = [] if form or attack.item else melee_weapons(play.content, hero)
        play.world = play.world.put(with_resin_on(play.content, hero, *weapons))
        if attack.item:
            remove_item(play, hero.id, attack.item)
        if attack.paid:
            play.world = play.world.change(hero.id, hp=hero.hp - attack.paid)
            play.emit(Note("paid", hero.name, number=attack.paid))
        # A draining blade's die goes first: only its own damage heals.
        order = sorted(range(len(dice)), key=lambda at: not (weapons and weapons[at].drains))
        source = form.source if form else weapons[order[0]].id if weapons else attack.item
        drains = sum(weapon.drains for weapon in weapons)
        play.then(Blow(hero.id, tuple(dice[at] for at in order), source, drains))


@frozen
class Shoot(Personal, Action):
    verb = Localized("shoot", "стрелять")
    rolls = True
    item: str = arg(ITEM, "")  # by default, the best bow

    def aims_to_defeat(self, view: View) -> bool:
        return True

    def bow(self, now: PlayOrView) -> Ware | None:
        owned = [bow for bow in bows(now.content, now.world[self.who]) if self.item in ("", bow.id)]
        return max(owned, key=lambda bow: self.die(now, bow), default=None)

    def die(self, now: PlayOrView, bow: Ware) -> int:
        return weapon_die(now.content, now.world[self.who], bow, foe_target(now))

    def action_kind(self, bow: Ware) -> RoundActionKind:
        return "quick-shot" if bow.quick else "other"

    def refusal(self, view: View) -> Text | None:
        hero, bow = view.world[self.who], self.bow(view)
        if bow is None:
            return _("{name} has no such bow, or cannot draw one.", name=hero.name)
        if not carried(view.content, hero, "arrows"):
            return _("{name} has no arrows.", name=hero.name)
        return (
            unable_refusal(view, self.who)
            or silenced(view, self.who)
            or too_close(view, self.who)
            or no_action_refusal(view, self.who, self.action_kind(bow))
        )

    def label(self, view: View) -> Text:
        bow = self.bow(view)
        return join((_("Shoot"), describe.dice(self.die(view, bow)) if bow else ""), " ")

    def explain(self, view: View) -> Text:
        bow = self.bow(view)
        return _(
            "{bow}. Arrows left: {arrows}.",
            bow=bow.name if bow else "",
            arrows=arrows_left(view.content, view.world[self.who]),
        )

    def run(self, play: Play) -> None:
        hero, bow = play.world[self.who], self.bow(play)
        assert bow is not None
        quiver = max(carried(play.content, hero, "arrows"), key=lambda item: item.worn)
        play.world = play.world.put(
            with_resin_on(play.content, use_up(play.content, hero, quiver), bow)
        )
        spend(play, self.who, self.action_kind(bow))
        play.then(Blow(self.who, (self.die(play, bow),), bow.id))


@frozen
class Soothing(CheckRoll):
    lucky = False

    def needs(self, now: PlayOrView) -> int:
        return foe(now).level + _SOOTHING_MARGIN

    def outcome(self, play: Play, success: bool, face: int) -> None:
        if success:
            defeat_monster(play, "soothed")
        else:
            play.then(MonsterTurn(self.who))


@frozen
class Soothe(Personal, Action):
    """A Bard charms the monster, or a Druid calms it."""

    verb = Localized("soothe", "усмирить")
    rolls = True

    def aims_to_defeat(self, view: View) -> bool:
        return True

    def refusal(self, view: View) -> Text | None:
        hero = view.world[self.who]
        if view.content.callings[hero.calling].charms != foe(view).nature:
            return _("{name} has no power over such a creature.", name=hero.name)
        return unable_refusal(view, self.who) or no_action_refusal(view, self.who, "other")

    def label(self, view: View) -> Text:
        bard = view.content.callings[view.world[self.who].calling].charms == "humanoid"
        return _("Charm with music") if bard else _("Calm the beast")

    def explain(self, view: View) -> Text:
        return _(
            "{needs}+ on {die} wins the fight, with XP and loot. Failure draws the blow.",
            needs=foe(view).level + _SOOTHING_MARGIN,
            die=describe.dice(_SOOTHING_DIE),
        )

    def run(self, play: Play) -> None:
        play.then(Soothing(self.who, "soothe", _SOOTHING_DIE))
