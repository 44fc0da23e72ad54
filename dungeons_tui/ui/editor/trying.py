"""Plays a draft from the cursor or from a scene, and chooses the party that does it."""

from __future__ import annotations

import secrets
from typing import Any, TypeVar

from attrs import evolve

from dungeons_tui.campaign.trial import Trial
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.state import PARTY
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.authoring import trials
from dungeons_tui.games.dmd.authoring.outline import Outline
from dungeons_tui.games.dmd.authoring.trials import LIVE, Party
from dungeons_tui.games.dmd.game import Dmd
from dungeons_tui.games.dmd.model.adventure import Handout, Location, Scene
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.dmd.model.enums import STATS
from dungeons_tui.games.dmd.model.world import Creature
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.games.dmd.text.summary import calling_and_level
from dungeons_tui.seat.trial import TrialSession
from dungeons_tui.ui.art import figure_of
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.editor import wording
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.forms.base import Form
from dungeons_tui.ui.games.dmd.creature_info import ART
from dungeons_tui.ui.portraits import line_up
from dungeons_tui.ui.toolkit.lines import Line, heading, prose
from dungeons_tui.ui.toolkit.menu import Row, Rows
from dungeons_tui.ui.toolkit.page import Page

D = TypeVar("D", Location, Handout)

ABOUT = _("Play the draft with the test party. No campaign is saved, and Esc leads back here.")


def heroes_of(page: Page, draft: Draft) -> list[Creature]:
    book = draft.trial_compendium.extended(draft.adventure)
    return draft.party.heroes(book, draft.adventure, page.app.say.language)


async def try_draft(page: Page, draft: Draft, scene: Scene | None = None) -> None:
    def illustrated(entries: tuple[D, ...]) -> tuple[D, ...]:
        return tuple(evolve(one, image=draft.shown_image(one.image)) for one in entries)

    assert isinstance(page.app, BaseApp)
    draft.save()
    adventure, seed = draft.adventure, str(secrets.randbelow(2**64))
    place = (scene and Outline(adventure).home_of(scene)) or draft.key
    cell = draft.cursor if place == draft.key else adventure.locations[place].entrance
    if scene:
        cell = trials.cell_of(adventure.locations[place], scene) or cell
    pictured = evolve(
        adventure, location=illustrated(adventure.location), handout=illustrated(adventure.handout)
    )
    game = Dmd(draft.trial_compendium, pictured)
    opening = trials.opening(game, heroes_of(page, draft), place, cell, scene, Dice(seed))
    await page.app.show_play_screen(
        TrialSession(Trial(opening, seed, page.app.say(adventure.name)), PARTY)
    )


class TestPartyForm(Form[Party]):
    HEADING = _("The test party")
    ABOUT = _(
        "This party plays the draft when you try it. The top line shows its chance to win the "
        "fight that is nearest to the cursor, when it is rested and plays as the coach advises."
    )

    def fetch(self) -> Party:
        return self.draft.party

    def store(self, changes: dict[str, Any]) -> None:
        self.draft.party = evolve(self.record, **changes)
        self.draft.changed()

    def rows(self) -> Rows:
        draft, party = self.draft, self.record
        parties: dict[int, Text] = {LIVE: _("The campaign's party")} if party.live else {}
        parties |= {at: one.name for at, one in enumerate(draft.trial_compendium.ready_party)}
        top = draft.book.top_level
        now = party.level or draft.adventure.level
        level = self.number_row(now, self.setter("level"), Row("level", _("Level")), 1, top)
        sides = {side: wording.BATTLES[side] for side in ("enemies", "allies")}
        return [
            self.choice("ready", _("Party"), parties),
            *([] if party.ready == LIVE else [level]),
            self.choice("first", _("In a forecast"), sides),
        ]

    def backdrop(self, width: int, height: int) -> list[Line]:
        callings = self.draft.trial_compendium.callings
        kinds = (callings[one.kind] for one in heroes_of(self, self.draft) if one.kind in callings)
        return line_up(
            [figure_of(ART, one.picture) for one in kinds], width, height, self.app.solid
        )

    def preview(self, row: Row, width: int, height: int) -> list[Line]:
        say, book = self.app.say, self.draft.trial_compendium.extended(self.draft.adventure)
        heroes = heroes_of(self, self.draft)
        about = [[], *prose(say(self.ABOUT), width, "quiet")]
        brief: list[Line] = []
        full: list[Line] = []
        for one in heroes:
            what = calling_and_level(book, one, say(one.name))
            who = say(join((one.name, what, _("{amount} HP", amount=one.max_hp))))
            brief += prose(who, width, indent=2)
            full += [heading(who, width)]
            full += [line for fact in _facts(book, one) for line in prose(say(fact), width)]
        return (full if len(full + about) <= height else brief) + about


def _facts(book: Compendium, one: Creature) -> tuple[Text, ...]:
    """Tell what an author weighs a fight against: a hero's Defence, blow, scores and powers."""
    blow = join(
        (stats.weapon_name(book, one), describe.damage(stats.attack_damage(book, one))), ": "
    )
    return (
        join((_("Defence {value}", value=stats.defence(book, one)), blow), " · "),
        describe.scores({stat: one.score(stat) for stat in STATS}),
        describe.names(book, one.powers),
    )
