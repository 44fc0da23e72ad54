"""Gives a room's rewards once its danger is past: XP, its chest, its boon and the relic."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.records import Step
from dungeons_tui.games.delve.items.finds import in_a_new_room
from dungeons_tui.games.delve.items.gains import open_chest
from dungeons_tui.games.delve.map.signs import sense_neighbours
from dungeons_tui.games.delve.model.world import Play
from dungeons_tui.games.delve.rules.experience import share_xp
from dungeons_tui.games.delve.rules.healing import Draught, missing_hp, restore_mana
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
        if not room.paid or room.boon or room.relic:
            play.world = play.world.chart(
                play.world.group.at, evolve(room, paid=True, boon="", relic=False)
            )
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
            self._grant_boon(play, room.boon)

    def _grant_boon(self, play: Play, boon_id: str) -> None:
        boon = play.content.places[boon_id]
        play.emit(Note("boon", things=(boon_id,)))
        for hero in play.world.standing:
            restore_mana(play, hero.id, boon.mana)
        hurt = [hero.id for hero in play.world.standing if boon.heals and missing_hp(play, hero.id)]
        play.then(*(Draught(who, who, boon.heals) for who in hurt))
