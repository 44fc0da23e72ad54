"""Handles Expedition's keys, and moves the selection and the cursor as play goes on."""

from __future__ import annotations

from fractions import Fraction

from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import _
from dungeons_tui.games.expedition.combat.rounds import Everyone, Help, Round
from dungeons_tui.games.expedition.model.world import View
from dungeons_tui.games.expedition.phases.base import phase_of
from dungeons_tui.games.expedition.phases.fight import Attack, Defend, Fight, Flee
from dungeons_tui.games.expedition.phases.halt import Halt
from dungeons_tui.games.expedition.phases.pathfinding import Path, Pathfinding
from dungeons_tui.games.expedition.phases.town import Retire, Town
from dungeons_tui.games.expedition.rules.healing import Heal, Potion, Revive, Touch
from dungeons_tui.games.expedition.rules.party import Replace
from dungeons_tui.games.expedition.rules.rolls import CheckRoll
from dungeons_tui.games.expedition.rules.spells import Cast
from dungeons_tui.ui import keys
from dungeons_tui.ui.games.expedition import keys as expedition_keys
from dungeons_tui.ui.games.expedition.choices import MAGIC, action_of, choices, spell_rows
from dungeons_tui.ui.games.expedition.overrides import ExpeditionOverrides
from dungeons_tui.ui.games.expedition.view import ExpeditionView
from dungeons_tui.ui.lazy import on_first_use
from dungeons_tui.ui.screens.play.party_controls import PartyControls
from dungeons_tui.ui.toolkit.menu import Rows

with on_first_use():
    from dungeons_tui.games.expedition.ai import trip
    from dungeons_tui.ui.games.expedition import shop as expedition_shop
    from dungeons_tui.ui.screens.play import shop

_AID = (Heal, Touch, Revive, Replace)
_RASH = Fraction(1, 5)  # the chance of a death at which the cursor follows the coach


class ExpeditionControls(PartyControls[ExpeditionView]):
    view: View
    KEYS = expedition_keys.PLAY
    ABOUT = _(
        "The first choices are the whole party's; those under a name are that character's. "
        "Beside each roll stand its exact chances of success and of a death. "
        "In the party list ★ is the Leader, + a companion, and +1 a bonus that waits for the "
        "next roll."
    )

    def __init__(self, game_view: ExpeditionView) -> None:
        super().__init__(game_view, ExpeditionOverrides(game_view.page))
        self._acted: Action | None = None  # by this seat, since the list was last placed

    def choices(self) -> Rows:
        return choices(self.page, self.action_shop)

    def is_spell(self, action: Action) -> bool:
        return isinstance(action, MAGIC)

    def spell_rows(self) -> Rows:
        return spell_rows(self.page)

    def on_new_turn(self, anew: bool, resting: object) -> None:
        selected = self.page.member.id
        self._select_next(anew)
        self.select_own()
        self.menu.sync()
        row = self.menu.current if self.menu.point_at(resting) else None
        action = action_of(row)
        # A risk taken by one is never left under the cursor for the next.
        inherited = selected != self.page.member.id and action is not None and action.optional
        if anew:
            self.menu.rewind()
        elif row is None or row.refusal is not None or inherited:
            self._point_at_own_roll()
            if isinstance(self.view.phase, Round):
                self.avoid_risky_row(Flee)
        beaten = isinstance(phase := self.view.phase, Fight) and phase.foe_down
        if beaten and self.menu.current and self.menu.current.key is Attack:
            self.menu.point_at(Defend)
        acted, self._acted = self._acted, None
        aided = isinstance(acted, _AID) or (isinstance(acted, Potion) and isinstance(phase, Halt))
        afresh = anew or aided or resting == Everyone()
        if afresh and self._before_any_roll() and not self._point_at_aid() and aided:
            self.menu.rewind()
        prepared = isinstance(acted, Help | Cast) and selected == self.page.member.id
        if isinstance(phase, Round) and not prepared and self._on_a_rash_row():
            self._point_at_advised_roll()

    def on_selected(self) -> None:
        """Keep the cursor from sliding past a character's few rows to the end of the campaign."""
        if self.menu.current and self.menu.current.key == Retire():
            self.menu.point_under(self.page.member.introduced())

    def _on_a_rash_row(self) -> bool:
        offer = row.subject if (row := self.menu.current) else None
        if not isinstance(offer, Offer) or offer.refusal is not None:
            return False
        return offer.odds is not None and offer.odds.death >= _RASH

    def _point_at_advised_roll(self) -> None:
        """Point at the roll that the coach would make next, or at its spell for that roll."""
        for advice in trip.round_advice(self.session.game, self.view):
            action = advice.action
            if not isinstance(action, CheckRoll | Cast) or action.optional:
                continue
            who = action.target if isinstance(action, Cast) else action.who
            if self._may_roll(who) and self._point_at_allowed(who, action):
                return

    def _point_at_allowed(self, who: int, action: Action) -> bool:
        """Select a character and point at an action among their rows, unless it is refused."""
        if self.session.now.offer(action).refusal is not None:
            return False
        self.session.selected = who
        self.menu.sync()
        return self.menu.point_at(action) or self.menu.point_at(type(action))

    def _before_any_roll(self) -> bool:
        """Tell whether the one player of the whole party is between two rounds or stages."""
        phase = self.view.phase
        paused = not phase.rolled if isinstance(phase, Round) else isinstance(phase, Halt | Town)
        return paused and self.view.seat == PARTY

    def on_acted(self, action: Action) -> None:
        super().on_acted(action)
        self._acted = action

    def _point_at_aid(self) -> bool:
        """Point at healing that the coach would use, or at a newcomer for one who has died.

        They would be overlooked among another character's rows. A potion is not free, so it is
        pointed at only at a halt, where the next Enter would lead a weak hero into danger.
        """
        view, in_town = self.view, isinstance(self.view.phase, Town)
        cures = trip.healing(view, in_town) if view.world.trip.number else ()
        advised = (advice.action for advice in cures)
        aids: list[tuple[int, Action]] = [
            (one.target or one.who, one)
            for one in advised
            if isinstance(one, Heal | Touch | Revive)
            or (isinstance(one, Potion) and isinstance(view.phase, Halt))
        ]
        aids += [(one.id, Replace(one.id)) for one in view.world.heroes if in_town and not one.hp]
        return any(self._point_at_allowed(who, aid) for who, aid in aids)

    def _select_next(self, anew: bool) -> None:
        """Select whoever the game is waiting for."""
        view, session = self.view, self.session
        waiting = [who for who in phase_of(view).waiting(view) if self._may_roll(who)]
        if waiting and (anew or self.page.member.id not in waiting):
            session.selected = waiting[0]
        elif anew and isinstance(view.phase, Pathfinding):
            session.selected = max((one.id for one in view.world.living), key=self._as_pathfinder)
        elif anew and not self.page.member.hp and view.world.living:
            session.selected = view.world.living[0].id

    def _as_pathfinder(self, who: int) -> tuple[Fraction, Fraction]:
        """Rank by the chance to avoid the worst, and then by the chance that the row shows."""
        offer = self.session.now.offer(Path(who))
        if offer.odds is None:
            return Fraction(), Fraction()
        return offer.odds.success or Fraction(), offer.figures[0].chance or Fraction()

    def _may_roll(self, who: int) -> bool:
        roll = phase_of(self.view).roll_for(self.view, who)
        return roll is not None and self.session.now.offer(roll).refusal is None

    def _point_at_own_roll(self) -> None:
        for row in self.menu.choices:
            action = action_of(row)
            if isinstance(action, CheckRoll) and not action.optional and row.refusal is None:
                self.menu.point_at(row.key)
                return
        if not isinstance(self.view.phase, Town):
            self.menu.rewind()

    def key_enabled(self, key: keys.Key) -> bool | None:
        if key is keys.SHOP:
            return isinstance(self.view.phase, Town) and not self.view.questions
        if key in (keys.ATTACK, expedition_keys.DEFEND):
            return self.session.now.offer(Attack(self.page.member.id)).refusal is None
        return super().key_enabled(key)

    async def action_shop(self) -> None:
        if self.key_enabled(keys.SHOP):
            wares = expedition_shop.ExpeditionShop(self.app, self.session)
            await self.page.open(shop.Shop(self.session, wares))

    async def action_attack(self) -> None:
        if isinstance(self.view.phase, Fight):
            await self.do(Attack(self.page.member.id))

    async def action_defend(self) -> None:
        if isinstance(self.view.phase, Fight):
            await self.do(Defend(self.page.member.id))
