"""Shows DmD's combat tracker: the order of turns, or outside a battle the party."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.memo import per_record
from dungeons_tui.engine.text import Text, _
from dungeons_tui.games.dmd.combat import turns
from dungeons_tui.games.dmd.gm.hazards import describe_hazard
from dungeons_tui.games.dmd.model.enums import SIDES
from dungeons_tui.games.dmd.model.world import Creature, Hazard, View, knows
from dungeons_tui.games.dmd.rules import stats
from dungeons_tui.games.dmd.text.summary import conditions, health
from dungeons_tui.ui.games.dmd import creature_info
from dungeons_tui.ui.games.dmd.map.marks import label_of
from dungeons_tui.ui.games.dmd.map.tokens import token_of
from dungeons_tui.ui.screens.play.tracker import PartyPane, hp_strip
from dungeons_tui.ui.toolkit.lines import Line, bar, heading, left_and_right, width_of
from dungeons_tui.ui.toolkit.pane import Panel

_WIDE = 40


def _window(
    listed: list[Creature], acting: int, pointed: int, height: int
) -> tuple[int, list[Creature]]:
    """Return the place of the first creature in sight, and all that are in sight."""
    at = next((n for n, one in enumerate(listed) if one.id == acting), 0)
    first = max(0, min(at - height // 3, len(listed) - height))
    shown = listed[first : first + height]
    # The creature under the cursor takes the place of the line nearest to its own.
    if above := [one for one in listed[:first] if one.id == pointed]:
        shown = [*above, *shown[1:]]
    elif below := [one for one in listed[first + height :] if one.id == pointed]:
        shown = [*shown[:-1], *below]
    return first, shown


class TurnTracker(PartyPane):
    def __init__(
        self,
        view: Callable[[], View],
        acting: Callable[[], int],
        pointed: Callable[[], Creature | None] = lambda: None,
    ) -> None:
        super().__init__()
        self._view, self._acting, self._pointed = view, acting, pointed
        self._panel_of = per_record(self._listing)

    def clamp_scroll(self, width: int, height: int) -> None:
        pointed = one.id if (one := self._pointed()) else 0
        self._panel, self._ids = self._panel_of(
            self._view(), self._acting(), pointed, width, height, self.app.say
        )

    def _listing(
        self, view: View, acting: int, pointed: int, width: int, height: int, say: Translator
    ) -> tuple[Panel, list[int]]:
        world = view.world
        listed = turns.turn_order(world) or [o for o in world.creatures if o.hero or o.follows]
        hazards = world.fight.hazards[: height // 3]
        whole, height = height, height - len(hazards)
        if len(listed) > height:  # a fallen NPC must not take the line of one who still fights
            listed = [one for one in listed if one.up or one.hero or one.id in (acting, pointed)]
        first, shown = _window(listed, acting, pointed, height)
        # Heroes who would be out of sight share the last line.
        if crowded := height > 1 and any(one not in shown for one in world.party):
            height -= 1
            first, shown = _window(listed, acting, pointed, height)
        spare = height - len(shown)
        headed = world.fighting and spare >= 1
        details = spare - headed >= len(shown)
        lines: list[Line] = []
        ids: list[int] = []
        shown_ids = {one.id for one in shown}
        lines += (self._hazard(one) for one in hazards if one.before not in shown_ids)
        for n, one in enumerate(shown):
            if headed and n and one.side != shown[n - 1].side:
                lines.append(heading(say(SIDES[one.side]), width))
            lines += (self._hazard(hazard) for hazard in hazards if hazard.before == one.id)
            lines.append(self._line(view, one, one.id == acting, width))
            states = [say(state) for state in conditions(view, one)]
            if details or (states and len(lines) + len(shown) - n - 1 + headed < height):
                gear = say(creature_info.weapon(view, one)) if details else ""
                indent = " " * (7 if world.fighting else 4)
                told = indent + ", ".join(states) + " · " * bool(states and gear)
                lines.append([(told, "magic"), (gear, "quiet")])
            ids += [one.id] * (len(lines) - len(ids))
        if crowded:
            unseen = [
                (say(one.name), one.hp, one.max_hp) for one in world.party if one not in shown
            ]
            lines = [*lines[: whole - 1], hp_strip(unseen, width)]
        title: Text = SIDES[shown[0].side] if headed and shown else _("Order")
        panel = Panel(
            lines,
            say(title if world.fighting else _("Party")),
            say(_("HP, mana, Defence")),
            more_above=first > 0,
            more_below=first + height < len(listed),
        )
        return panel, ids[:height]

    def _hazard(self, hazard: Hazard) -> Line:
        name = self.app.say(describe_hazard(hazard))
        return [("    !! ", "bad"), (name, "bad"), ("*" * hazard.hidden, "magic")]

    def _line(self, view: View, one: Creature, acting: bool, width: int) -> Line:
        """Draw a line whose figures, and the number that the token has, give way to a long name."""
        say = self.app.say
        tone = "title" if acting else "frame" if not one.up else "strong" if one.hero else "plain"
        start: Line = [
            ("▸" if acting else " ", "title"),
            (f"{one.initiative or '':>2} " if view.world.fighting else "", "quiet"),
            label_of(token_of(view, one, say.language, acting)),
        ]
        marked = ("*" if one.effects or one.prone or one.hidden else "", "magic")
        names = (one.label, one.name) if one.number else (one.label,)
        lefts: list[Line] = [[*start, (f" {say(name)}", tone), marked] for name in names]
        for right in self._figures(view, one, width):
            for left in lefts:
                if width_of(left) + width_of(right) < width:
                    return left_and_right(left, right, width)
        return left_and_right(lefts[-1], right, width)

    def _figures(self, view: View, one: Creature, width: int) -> Iterator[Line]:
        """Yield what stands to the right of a name, ever more briefly."""
        state = self.app.say(_("fled") if one.fled else health(view, one))
        if not one.up:
            yield [(state, "quiet")]
            yield [("»»" if one.fled else "†", "quiet")]
        elif not knows(view, one):
            yield [(f"{state} ", "quiet"), *(pips := bar(one.hp, one.max_hp, 4))]
            yield pips
        else:
            tone = bar(one.hp, one.max_hp, 2)[0][1]
            mana = (f"◆{one.mana} ".rjust(4) if one.max_mana else "    ", "magic")
            defence = (f"{stats.defence(view.content.book, one):>2}", "quiet")
            if width >= _WIDE:
                yield [*bar(one.hp, one.max_hp, 8), (f"{state:>6}", tone), mana, defence]
            yield [(state, tone), mana, defence]
            yield [(state, tone), mana if one.max_mana else (" ", "plain"), defence]
            yield [(state, tone)]
            yield [(str(one.hp), tone)]
