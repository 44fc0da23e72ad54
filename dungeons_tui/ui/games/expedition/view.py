"""Draws Expedition: the town, the map of a trip and the combat tracker."""

from __future__ import annotations

from functools import lru_cache

from attrs import evolve

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.reports import Member
from dungeons_tui.engine.text import Text, _, join, signed
from dungeons_tui.games.expedition.combat.rounds import Round
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import Character, View
from dungeons_tui.games.expedition.phases.base import phase_of
from dungeons_tui.games.expedition.phases.departure import Epic, TakeJob
from dungeons_tui.games.expedition.phases.endings import Ending
from dungeons_tui.games.expedition.phases.fight import Fight, Flee
from dungeons_tui.games.expedition.phases.halt import Halt, Onward, next_stage
from dungeons_tui.games.expedition.phases.pathfinding import Path, Pathfinding
from dungeons_tui.games.expedition.phases.town import Retire, Town
from dungeons_tui.games.expedition.rules.party import character_of
from dungeons_tui.games.expedition.rules.rolls import CheckRoll
from dungeons_tui.games.expedition.rules.tavern import Carouse, Gamble, Steal
from dungeons_tui.games.expedition.text import describe
from dungeons_tui.games.expedition.text.events import Check, Earned, Healed, Hurt
from dungeons_tui.games.expedition.text.rulebook import rule_article
from dungeons_tui.games.expedition.text.twists import by_stage
from dungeons_tui.ui.games.expedition import pictures
from dungeons_tui.ui.games.expedition.choices import action_of
from dungeons_tui.ui.games.expedition.cues import ExpeditionCues
from dungeons_tui.ui.games.expedition.sheet import chances_and_goods, full_sheet
from dungeons_tui.ui.games.expedition.story_pages import tale_lines
from dungeons_tui.ui.screens.play.campaign_page import CampaignPage
from dungeons_tui.ui.screens.play.game_view import GameView
from dungeons_tui.ui.screens.play.rulebook import table_lines
from dungeons_tui.ui.screens.play.tracker import Combatant, Side
from dungeons_tui.ui.toolkit.draw_context import DrawContext
from dungeons_tui.ui.toolkit.lines import Line, paragraphs, prose
from dungeons_tui.ui.toolkit.menu import Menu
from dungeons_tui.ui.toolkit.pane import Panel

_TOPICS = {
    "town": "overview",
    "pathfinding": "obstacles",
    "obstacles": "obstacles",
    "halt": "retreat",
    "traps": "traps",
    "minions": "fights",
    "boss": "fights",
    "treasure": "treasure",
}

_ROW_TOPICS: dict[object, str] = {
    "shop": "shop",
    "potion_die": "healing",
    "tale": "tale",
    TakeJob: "jobs",
    Epic(): "epic",
    Retire(): "score",
    Flee(): "retreat",
}

_BUILDINGS = {Carouse: "tavern", Gamble: "den", Steal: "alley"}
_ROW_BUILDINGS: dict[object, str] = {"shop": "shop", "potion_die": "shop", TakeJob: "gate"}

_STORIES: dict[str, Text] = {
    "victory": _(
        "The greatest dungeon lies empty, and its gold is yours. There is nothing left to prove."
    ),
    "retired": _(
        "A warm hearth, a full purse and stories that grow with every telling. Few end so well."
    ),
    "defeat": _(
        "Nobody came back. In the tavern they still keep a table for the party, just in case."
    ),
}


class ExpeditionView(GameView):
    view: View
    shown: View
    CUES = ExpeditionCues()

    def __init__(self, page: CampaignPage, menu: Menu) -> None:
        super().__init__(page, menu)
        self._party: list[Combatant] = []

    def banner(self) -> tuple[Text, Text]:
        view, trip = self.view, self.view.world.trip
        purse = describe.coins(sum(one.coins for one in view.world.living))
        right = join((_("Ironman") if self.session.ironman else "", purse), " · ")
        if not trip.away:
            return join((self.session.title, self.session.now.summary.progress), " · "), right
        which = _("EPIC") if trip.epic else _("trip {number}", number=trip.number)
        faction = view.content.factions[trip.faction].name
        return join((view.content.scenery[trip.place], faction, which), " · "), right

    def picture(self, width: int, height: int) -> Panel:
        return Panel(self._scene(width, height))

    def _scene(self, width: int, height: int) -> list[Line]:
        large, phase = width >= 136 and height >= 15, self.shown.phase
        context = DrawContext(self.app.say, width, height, self.app.solid, large)
        summary = self.session.now.summary
        if isinstance(phase, Ending):
            return pictures.ending(
                context, phase.ending, phase.title, _STORIES[phase.ending], summary.score
            )
        if isinstance(phase, Town):
            return pictures.town(context, self._building(), summary.situation)
        if isinstance(phase, Fight):
            pose = self.playback.pose
            return pictures.fight(context, self.shown, phase, pose.marks if pose else {})
        return pictures.journey(context, self.shown)

    def _building(self) -> str:
        """Return the building of the town that the highlighted row leads to."""
        row = self.menu.current
        if (action := action_of(row)) is None:
            return _ROW_BUILDINGS.get(row.key, "") if row else ""
        return _BUILDINGS.get(type(action), "gate" if character_of(action) is None else "")

    def sides(self) -> list[Side]:
        view, phase = self.shown, self.shown.phase
        sides = [Side(_("Party"), self._party)] if self._party else []
        if isinstance(phase, Fight):
            name = self.app.say(view.content.scenery[phase.foe(view)])
            needs, die = view.content.tables[phase.table].needs, phase.cost(view)
            terms = _("a hit needs {needs}; a miss costs {die}", needs=needs, die=die)
            foe = Member(0, name, terms, phase.needed - phase.wounds, phase.needed)
            sides.append(Side(_("Foes"), [Combatant(foe)], hostile=True))
        return sides

    def _status(self, one: Character, news: dict[str, Line]) -> Line:
        """Return what just happened to a character, or else how they stand for their next roll."""
        phase, line = self.view.phase, news.get(one.name, [])
        if not one.alive:
            return line
        helped = phase.helped.count(one.id) if isinstance(phase, Round) else 0
        waiting = one.id in phase_of(self.view).waiting(self.view)
        bonus = sum(spell.amount for spell in one.spells) + helped * waiting
        if isinstance(phase, Pathfinding) and (
            path := self.session.now.offer(Path(one.id)).figures
        ):
            line = [(self.app.say(path[0].brief), "quiet")]
        elif not line and phase_of(self.view).has_rolled(one.id):
            line = [(self.app.say(_("rolled")), "quiet")]
        return [(signed(bonus) + " ", "magic"), *line] if bonus else line

    def _news(self) -> dict[str, Line]:
        """Tell the last action in a few cells a character, since a small log may cut it."""
        news: dict[str, Line] = {}
        turn = next(self.session.history(), None)
        for event in turn.events if turn else ():
            if isinstance(event, Check):
                verdict = ("✓", "good") if event.success else ("✗", "bad")
                news[event.name] = [(f"[{event.face}] ", "quiet"), verdict]
            elif isinstance(event, Hurt | Healed | Earned):
                if isinstance(event, Hurt):
                    change = (f"−{event.amount.total}", "bad")
                elif isinstance(event, Healed):
                    change = (f"+{event.gained}", "good")
                else:
                    change = (f"+{event.amount.total}¤", "gold")
                news[event.name] = [*news.get(event.name, [])[:1], change]
        return news

    def update(self) -> None:
        world, news, members = self.view.world, self._news(), self.page.members
        if self._party and self.session.selected not in [one.id for one in members]:
            self.session.selected = max(one.id for one in members)  # their replacement
        self._party = [Combatant(one, self._status(world[one.id], news)) for one in members]

    def sheet(self, width: int, height: int) -> list[Line]:
        return full_sheet(self.app, self.view, self.page.member.id, width, height)

    def hero_lines(self, width: int) -> list[Line]:
        one = self.view.world[self.page.member.id]
        return chances_and_goods(self.app.say, self.view, one, width)[1:]  # without its heading

    def topic(self) -> str:
        if self._building() in _BUILDINGS.values():
            return "town"
        row, stage = self.menu.current, self.view.phase.kind
        if row and row.key == Onward():
            stage = next_stage(self.view)
        return _ROW_TOPICS.get(row.key if row else None) or _TOPICS.get(stage, "score")

    def extra_lines(self, width: int) -> list[Line]:
        row, phase = self.menu.current, self.view.phase
        if phase.over:
            return tale_lines(self.app.say, self.view, width) if self.view.world.trip.tale else []
        action = action_of(row)
        table = phase.table if isinstance(phase, Round) else ""
        table = action.table(self.view).id if isinstance(action, CheckRoll) else table
        say, view, trip = self.app.say, self.view, self.view.world.trip
        if row and row.key == "tale":
            return tale_lines(say, view, width)
        passed = len(trip.legs) + isinstance(phase, Halt) - isinstance(phase, Pathfinding)
        twists = by_stage(view.content, trip.twists, passed) if trip.away else []
        twisted = [line for twist in twists for line in prose(say(twist), width, "magic", 2)]
        return twisted + _reminder(say, view.content, self.topic(), table, width)


@lru_cache(maxsize=32)
def _reminder(say: Translator, content: Content, topic: str, table: str, width: int) -> list[Line]:
    """Return a rule, under one of its tables or all of them."""
    rule = next(rule for rule in (*content.rule, *content.house_rule) if rule.id == topic)
    article = rule_article(content, "rule", evolve(rule, tables=(table,)) if table else rule)
    text = paragraphs(map(say, article.paragraphs), width, "quiet")
    return [*table_lines(say, article, width), *text]
