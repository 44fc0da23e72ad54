"""Shows the town's two pages of story: the last trip's tale, and the board of jobs."""

from __future__ import annotations

from functools import partial

from textual import work

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.ai.coach import Challenge
from dungeons_tui.engine.ai.forecast import Forecast
from dungeons_tui.engine.offers import Offer
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.expedition.model.content import Moment
from dungeons_tui.games.expedition.model.world import View
from dungeons_tui.games.expedition.phases.departure import TakeJob, job_offers
from dungeons_tui.games.expedition.rules.twists import twists_of
from dungeons_tui.games.expedition.text import twists
from dungeons_tui.games.expedition.text.events import Reason, SetOut
from dungeons_tui.simulation.forecast_text import falling, forecast_texts
from dungeons_tui.ui import keys
from dungeons_tui.ui.art import drawn
from dungeons_tui.ui.base_app import BaseApp
from dungeons_tui.ui.games.expedition import previews
from dungeons_tui.ui.games.expedition.figures import ART
from dungeons_tui.ui.games.expedition.pictures import boss_picture
from dungeons_tui.ui.games.expedition.sheet import party_chances
from dungeons_tui.ui.portraits import line_up, line_up_if_room
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.reading_browser import ReadingBrowser
from dungeons_tui.ui.toolkit.lines import Line, centre, heading, prose, side_by_side, width_of, wrap
from dungeons_tui.ui.toolkit.menu import Heading, Row, Rows
from dungeons_tui.ui.toolkit.pane import Panel
from dungeons_tui.ui.toolkit.text_page import TextPage

_COLUMN = 76  # the widest that prose is comfortable to read
# The paragraph of the tale that each of these moments opens.
_PARAGRAPHS: dict[Moment, str] = {
    "clear-road": "way", "hazard": "way", "boss": "lair", "boss-again": "lair",
    "won": "end", "fled": "end", "turned-back": "end", "lost": "end",
}  # fmt: skip
_RISK_TONES = {1: "good", 2: "gold", 3: "bad"}


def tale_title(view: View) -> Text:
    trip = view.world.trip
    return SetOut(trip.number, trip.place, trip.faction, epic=trip.epic).tell(view.content)


def tale_lines(say: Translator, view: View, width: int) -> list[Line]:
    """Draw the tale of the last trip in paragraphs: the setting out, the way, the lair, the end."""
    trip, content = view.world.trip, view.content
    reason = Reason(trip.reason, trip.suggested_reason).tell(content)
    part, parts = "start", {"start": [(say(reason) + " ", "strong")]}
    for told in trip.tale:
        part = _PARAGRAPHS.get(content.passages[told.passage].when, part)
        parts.setdefault(part, []).append((say(told.tell(content)) + " ", "plain"))
    return [line for spans in parts.values() for line in ([], *wrap(spans, width))][1:]


class TalePage(TextPage):
    HEADING = _("The tale")
    ABOUT = _("The last trip as a story. The chronicle keeps the earlier ones.")

    def __init__(self, view: View) -> None:
        super().__init__(tale_title(view), self._lines)
        self._view = view

    def _lines(self, width: int, height: int) -> list[Line]:
        view, column = self._view, min(width, _COLUMN)
        picture = boss_picture(view.content, view.world.trip.faction, view.world.trip.boss)
        art = [centre(line, column) for line in drawn(ART, picture, height > 32, self.app.solid)]
        margin = (" " * ((width - column) // 2), "plain")
        lines = [
            [margin, *line] for line in (*art, [], *tale_lines(self.app.say, view, column), [])
        ]
        party = line_up_if_room(previews.figures(view), width, height - len(lines), self.app.solid)
        return [*lines, *party][:-1]


def old_foe_mark(view: View, boss: str) -> Text:
    met = view.world.met.get(boss)
    return _("an old foe") if met and not met.beaten else ""


class JobBoard(ReadingBrowser):
    app: BaseApp
    KEYS = (keys.CHOOSE, keys.SWITCH, keys.MOVE, keys.BACK)
    HEADING = _("Jobs")
    ABOUT = _(
        "A job's terms are its own twist. Its faction and its Boss add theirs, and the forecast "
        "counts all three. Every hero who comes home victorious is paid."
    )

    def __init__(self, page: CampaignPage) -> None:
        super().__init__()
        self._page = page
        self._view: View = page.session.view
        self._offers = [page.session.now.offer(job) for job in job_offers(self._view)]
        self.menu.title, self.menu.caption = _("Jobs"), _("pay")
        members = page.session.now.summary.members
        self.menu.preface = join(f"{m.name} {m.hp}/{m.max_hp}" for m in members if m.hp)
        self._forecasts: dict[object, tuple[Challenge, Forecast]] = {}  # by the job's action

    def on_mount(self) -> None:
        if self.app.settings.forecasts and self._view.world.living_heroes:
            self._forecast_jobs()

    @work
    async def _forecast_jobs(self) -> None:
        from dungeons_tui.simulation.forecast_pool import forecasts  # slow to import

        jobs = [Challenge(_("Forecast"), offer.action) for offer in self._offers]
        async for figures in forecasts(self._page.session.game, self._view, challenges=jobs):
            self._forecasts = {job.opening: (job, forecast) for job, forecast in figures}
            self.redraw()

    def rows(self) -> Rows:
        return [row for offer in self._offers for row in self._job_rows(offer)]

    def _job_rows(self, offer: Offer) -> Rows:
        assert isinstance(offer.action, TakeJob)
        content, quest = self._view.content, offer.action.quest(self._view)
        job, take = content.jobs[quest.job], partial(self._take, offer)
        pay = [(f"{job.pay} ¤", _RISK_TONES[job.risk])]
        name = join((content.scenery[quest.boss], old_foe_mark(self._view, quest.boss)))
        row = Row(offer.action, name, take, pay, refusal=offer.refusal, subject=quest)
        known = self._forecasts.get(offer.action)
        death = falling(known[1], self._page.session.game.coach.loss) if known else ""
        return Heading(twists.TERMS[job.risk], death), row

    async def _take(self, offer: Offer) -> None:
        self.close()
        await self._page.attempt(partial(self._page.take, offer))

    def backdrop(self, width: int, height: int) -> list[Line]:
        return line_up(previews.figures(self._view), width, height, self.app.solid)

    def explain(self, row: Row, width: int, height: int) -> Panel:
        say, content, quest = self.app.say, self._view.content, row.subject
        picture = boss_picture(content, quest.faction, quest.boss)
        art = drawn(ART, picture, height > 32, self.app.solid)
        indent = width_of(art[0]) + 2
        facts = (
            (content.scenery[quest.boss], "grave"),
            (old_foe_mark(self._view, quest.boss), "bad"),
            (content.factions[quest.faction].name, "quiet"),
            (twists.pay(content.jobs[quest.job]), "gold"),
        )
        beside = [
            line for text, tone in facts if text for line in prose(say(text), width - indent, tone)
        ]
        lines = side_by_side(art, [[]] * max(0, (len(art) - len(beside)) // 2) + beside, indent)
        gap: list[Line] = [[]] if height > 24 else []
        lines += [*gap, *prose(say(content.scenery[quest.reason]), min(width, _COLUMN), "strong")]
        if known := self._forecasts.get(row.key):
            told = forecast_texts(*known, self._page.session.game.coach.loss)[0]
            lines += prose(say(told), width, "magic")
        every = twists_of(content, quest)
        lines += [*gap, heading(say(_("Twists")), width)]
        lines += prose(
            say(join((content.twists[one].name for one in every), " · ")), width, "quiet"
        )
        for text in twists.by_stage(content, every):
            lines += prose(say(text), width, indent=2)
        if heroes := self._view.world.living_heroes:
            lines += [*gap, *party_chances(say, content, heroes, width, every)]
        return Panel(lines, say(content.scenery[quest.place]))
