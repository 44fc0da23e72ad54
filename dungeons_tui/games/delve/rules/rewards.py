"""Gives a room's rewards once its danger is past: XP, its chest, its boon and the relic."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.records import Step
from dungeons_tui.games.delve.items.finds import in_a_new_room
from dungeons_tui.games.delve.items.gains import open_chest
from dungeons_tui.games.delve.map.signs import sense_neighbours
from dungeons_tui.games.delve.model.world import Play
from dungeons_tui.games.delve.rules.experience import share_xp
from dungeons_tui.games.delve.rules.healing import Draught, missing_hp, restore_mana
from dungeons_tui.games.delve.rules.stats import max_mana
from dungeons_tui.games.delve.text.notes import Note


@frozen
class Secure(Step):
    """This step rewards a room whose danger is past: its XP, once, and whatever it holds."""

    xp: int = 0

    def run(self, play: Play) -> None:
        room = play.world.room
        if not play.world.standing:
            return
        share_xp(play, self.xp + (not room.paid))
        if not room.paid or room.relic:
            play.world = play.world.in_room(paid=True, relic=False)
        if not room.paid:
            in_a_new_room(play)
        sense_neighbours(play)
        if room.relic:
            play.world = play.world.in_group(relic=True)
            play.emit(Note("relic"))
        if room.chest == "shut":
            open_chest(play)
        elif room.chest and not room.paid:
            play.emit(Note("locked-chest"))
        if room.boon:
            self._grant_boon(play, room.boon, first=not room.paid)

    def _grant_boon(self, play: Play, boon_id: str, first: bool) -> None:
        boon, heroes = play.content.places[boon_id], play.world.standing
        hurt = [hero.id for hero in heroes if boon.heals and missing_hp(play, hero.id)]
        needed = hurt or (boon.mana and any(h.mana < max_mana(play.content, h) for h in heroes))
        if not needed:
            if first:
                play.emit(Note("boon-kept", things=(boon_id,)))
            return
        play.world = play.world.in_room(boon="")
        play.emit(Note("boon", things=(boon_id,)))
        for hero in heroes:
            restore_mana(play, hero.id, boon.mana)
        play.then(*(Draught(who, who, boon.heals) for who in hurt))
