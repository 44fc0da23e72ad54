"""Asks who plays what in the lab, and how many times."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from attrs import evolve

from dungeons_tui.campaign import adventures
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.game import AnyGame, Setup
from dungeons_tui.engine.text import Text, _, join, n_
from dungeons_tui.seat.local import Session
from dungeons_tui.simulation import lab
from dungeons_tui.simulation.lab import LabParty
from dungeons_tui.simulation.runner import Experiment
from dungeons_tui.storage import paths
from dungeons_tui.ui import keys
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.screens.lab.charts import letter
from dungeons_tui.ui.screens.lab.declaration import LabTest
from dungeons_tui.ui.screens.lab.party import PartyBuilder
from dungeons_tui.ui.screens.lab.results import Results
from dungeons_tui.ui.screens.start.party_builder import switch
from dungeons_tui.ui.toolkit.browser import Browser
from dungeons_tui.ui.toolkit.dialogs import Ask
from dungeons_tui.ui.toolkit.lines import Line, clip, heading, prose, wrap
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows, option_value
from dungeons_tui.ui.toolkit.pane import Panel

T = TypeVar("T")

RUNS = (100, 300, 1000, 3000, 10_000, 30_000, 100_000)
MOST_GUEST_RUNS = 10_000

_SEED_DIGITS = 15


def _turned(values: list[T], value: T, step: int) -> T:
    return values[(values.index(value) + step) % len(values)]


class LabSetup(Browser):
    app: BaseApp
    KEYS = keys.LAB_SCREEN
    HEADING = _("Balance lab")
    ABOUT = _(
        "Each chosen party is played by each chosen bot many times, and the results are compared "
        "in charts. No campaign is touched."
    )

    def __init__(
        self, game: AnyGame, tests: Sequence[LabTest], session: Session | None = None
    ) -> None:
        super().__init__()
        self._game, self._session = adventures.game_for_setup(game, ""), session
        self.menu.title = game.name
        view = session.view if session else None
        knows_all = view is None or view.seat.role == "gm"
        self._tests = [test for test in tests if knows_all or not test.secret]
        self._forms = {
            test: test.encounter(self, self._game, view) for test in self._tests if test.encounter
        }
        self._test = self._tests[0]
        # From the title, any adventure can be tried; at a table, only the campaign's.
        self._adventures = [] if view else [*adventures.bundled(game), *adventures.own_adventures()]
        self._adventure = (
            self._adventures[0] if self._adventures and game.info.default_adventure else None
        )
        alive = view and game.rules.lab_metrics().rested_party(view)
        self._own = [lab.from_campaign(self._game, view)] if view and alive else []
        self._built: list[LabParty] = []
        self._chosen = {0}
        self._bots = {"plain"}
        self._rules: set[str] = set(game.party.house_rules(view.world) if view else ())
        guest = session and session.remote
        self._counts = [runs for runs in RUNS if runs <= MOST_GUEST_RUNS or not guest]
        self._runs, self._seed = 1000, str(secrets.randbelow(1_000_000))

    @property
    def _parties(self) -> list[LabParty]:
        return [*self._own, *lab.ready_made(self._game, self.app.say.language), *self._built]

    def _lineup(self) -> tuple[list[LabParty], list[str]]:
        parties = [party for at, party in enumerate(self._parties) if at in self._chosen]
        return parties, [bot for bot in self._game.bots if bot in self._bots]

    def rows(self) -> Rows:
        say, name, about = self.app.say, self._test.name, self._test.about
        rules = self._game.party.options().house_rules
        test = option_value(say(name)) if len(self._tests) > 1 else [(say(name), "strong")]
        runs = option_value(str(self._runs))
        seed = _("The same seed gives the same figures, on any number of cores.")
        return [
            Row(keys.RUN_GAMES, keys.RUN_GAMES.help, self.action_run),
            Row("test", _("What to play"), None, test, about, adjust=self._turn_test),
            *self._adventure_row(),
            Row("runs", _("Games for each"), None, runs, adjust=self._turn_runs),
            Row("seed", _("Seed"), self._ask_seed, [(self._seed, "quiet")], seed),
            *(self._forms[self._test].rows() if self._test.encounter else ()),
            Heading(_("Parties")),
            *(self._party_row(at, party) for at, party in enumerate(self._parties)),
            Row("build", _("Build a party"), self._build),
            Heading(_("Bots")),
            *(switch(self._bots, bot, bot) for bot in self._game.bots),
            *([Heading(_("House rules"))] if rules else []),
            *(switch(self._rules, rule.id, rule.name, rule.paragraphs[0]) for rule in rules),
        ]

    def _party_row(self, at: int, party: LabParty) -> Row:
        about = _("Its living members after a rest, with all that they have gained.")
        row = switch(self._chosen, at, party.name, about if party.veterans else "")
        return evolve(row, subject=party)

    def _adventure_row(self) -> list[Row]:
        if self._adventure is None or self._test.encounter:
            return []
        name = option_value(clip(paths.title_of(self._adventure), 18).rstrip())
        return [Row("adventure", _("Adventure"), None, name, adjust=self._turn_adventure)]

    def _turn_adventure(self, step: int) -> None:
        self._adventure = _turned(self._adventures, self._adventure or Path(), step)

    def _turn_test(self, step: int) -> None:
        self._test = _turned(self._tests, self._test, step)

    def _turn_runs(self, step: int) -> None:
        self._runs = _turned(self._counts, self._runs, step)

    async def _ask_seed(self) -> None:
        def accept(typed: str) -> None:
            if not (typed.isascii() and typed.strip().isdigit()):
                raise InvalidError(_("A seed is a whole number."))
            self._seed = str(int(typed))

        await self.open(Ask(_("Seed"), "", self._seed, _SEED_DIGITS, accept))

    async def _build(self) -> None:
        def accept(party: LabParty) -> None:
            self._chosen.add(len(self._parties))
            self._built.append(party)

        await self.open(PartyBuilder(self._game, accept))

    def _subject(self) -> Text:
        return self._forms[self._test].summary() if self._test.encounter else self._test.name

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say, party = self.app.say, row.subject
        if party and not party.veterans:
            return Panel(self._party_lines(party, width, height), say(party.name))
        width, (parties, bots) = min(width, 112), self._lineup()
        games = n_("{n} game each", "{n} games each", self._runs)
        lines: list[Line] = [
            *prose(say(row.refusal or row.about or self.ABOUT), width, "magic"),
            [],
            heading(say(_("To compare")), width, say(games)),
            *prose(say(self._subject() or _("Add a creature to fight.")), width, "strong"),
        ]
        names = [join((party.name, bot), " · ") for party in parties for bot in bots]
        for at, name in enumerate(names[: lab.MOST_TRIALS]):
            lines += wrap([letter(at), (f" {say(name)}", "plain")], width, 2)
        if height > 30 and (first := next((one for one in parties if not one.veterans), None)):
            lines += [[], heading(say(first.name), width)]
            lines += self._party_lines(first, width, height - len(lines))
        return Panel(lines, say(row.label))

    def _party_lines(self, party: LabParty, width: int, height: int) -> list[Line]:
        heroes = list(map(self._game.party.hero_parts, party.heroes))
        preview = self.app.previews(self._game).party_preview
        return preview(self.app, self._game, heroes, width, height)

    async def action_run(self) -> None:
        await self.attempt(self._run)

    async def _run(self) -> None:
        game, test = self._game, self._test
        if self._adventure and not test.encounter:
            game = adventures.read(game, self._adventure)
        setup = Setup(house_rules=tuple(sorted(self._rules)))
        experiment = Experiment(game.id, setup, "", self._seed, test.epic, test.whole)
        encounter = self._forms[test].encounter() if test.encounter else None
        trials = lab.trials(game, experiment, *self._lineup(), encounter)
        await self.open(Results(trials, self._runs, self._subject(), self._session))
