"""Says how a record is shown beside a list or a form."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.dmd.authoring.addresses import is_given
from dungeons_tui.games.dmd.authoring.edits import MapObject
from dungeons_tui.games.dmd.model import adventure as story
from dungeons_tui.games.dmd.model import compendium as rules
from dungeons_tui.games.dmd.model.enums import LANGUAGES
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.ui.art import figure_of
from dungeons_tui.ui.editor import map_marks, wording
from dungeons_tui.ui.editor.document import Document
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.games.dmd.creature_info import ART
from dungeons_tui.ui.portraits import largest, line_up
from dungeons_tui.ui.toolkit import sprites
from dungeons_tui.ui.toolkit.drawing_app import DrawingApp
from dungeons_tui.ui.toolkit.lines import Line, heading, prose

Paragraph = tuple[Text, str]  # with its tone; an empty text is an empty line
_GAP: Paragraph = ("", "")
_WIDEST = 90
_MOST_FIGURES = 4


def _arrow(scene: str) -> Text:
    return f"→ {scene or '—'}"


def _check(draft: Document[Any], test: story.Test) -> Text:
    results = (f"✓ {_arrow(test.success)}", f"✗ {_arrow(test.failure)}")
    return join((wording.title_of(draft, test), *results), "\n  ")


def _conditions(draft: Document[Any], gate: story.Scene | story.Option) -> Iterator[Paragraph]:
    for field, label in (("needs", _("Only if")), ("unless", _("Not if"))):
        if is_given(gate, field):
            yield join((label, wording.value_of(draft, gate, field)), ": "), "magic"


def _line(draft: Document[Any], line: story.Line) -> Paragraph:
    language = "" if line.language == "common" else join(("(", LANGUAGES[line.language], ")"), "")
    speaker = join((wording.value_of(draft, line, "speaker"), language), " ")
    return join((speaker, line.text), ": ") if speaker.parts else line.text, "plain"


def _option(draft: Document[Any], option: story.Option) -> Iterator[Paragraph]:
    yield join(("▸", option.text, option.scene and _arrow(option.scene)), " "), "gold"
    yield from [(_check(draft, option.check), "quiet")] if option.check else ()
    yield from _conditions(draft, option)


def _scene(draft: Document[Any], scene: story.Scene) -> Iterator[Paragraph]:
    yield from [(wording.trigger_of(draft, scene), "strong")] if scene.on != "call" else ()
    yield from (*_conditions(draft, scene), _GAP)
    yield from [(scene.title, "title")] if is_given(scene, "title") else ()
    for line in scene.line:
        yield from (_line(draft, line), _GAP)
    for field, (label, _about) in wording.OUTCOMES.items():
        if is_given(scene, field):
            yield join((label, wording.value_of(draft, scene, field)), ": "), "good"
    for option in scene.option:
        yield from _option(draft, option)
    if scene.check:
        yield _check(draft, scene.check), "gold"
    if scene.next or scene.draw:
        following = wording.value_of(draft, scene, "next" if scene.next else "draw")
        yield join(("→", following), " "), "gold"
    if scene.ending:
        yield wording.ENDINGS[scene.ending], "title"


def _plain(texts: Iterable[Text], about: Text = "") -> list[Paragraph]:
    return [*((text, "plain") for text in texts), _GAP, (about, "quiet")]


def _entry(book: rules.Compendium, record: object) -> list[Paragraph]:
    match record:
        case rules.Kind():
            stages = (describe.stage_summary(book, one) for one in record.stage)
            return _plain((*describe.kind_facts(book, record), *stages), record.about)
        case rules.Item():
            return _plain([describe.item_summary(book, record)], record.about)
        case rules.Power():
            return _plain([describe.power_summary(book, record)], record.about)
        case rules.Effect():
            return _plain([describe.effect_summary(book, record)], record.about)
        case rules.Recipe():
            made = describe.names(book, [record.makes] * record.count)
            return _plain([join((describe.names(book, record.needs), made), " → ")])
        case rules.Stage():
            return _plain([describe.stage_summary(book, record)], record.text)
        case rules.Feature():
            return _plain([record.text])
        case rules.Level():
            return _plain(describe.gains(book, record), describe.names(book, record.choice))
        case rules.Calling():
            numbers = describe.stat_line(book, record.level[0], record.kit)
            return _plain((record.gist, *numbers, describe.scores(record.stats)), record.about)
    return []


def _paragraphs(draft: Document[Any], record: object) -> Iterable[Paragraph]:
    match record:
        case story.Scene():
            return _scene(draft, record)
        case story.Line():
            return [_line(draft, record)]
        case story.Option():
            return _option(draft, record)
        case story.Test():
            return [(_check(draft, record), "gold")]
        case story.Quest():
            return _plain([record.about])
        case story.Handout() | story.TableRow():
            return _plain([record.text])
        case story.RandomTable():
            faces = sum(row.weight for row in record.row)
            return _plain(
                join((f"{row.weight}/{faces}", row.text, row.scene and _arrow(row.scene)), " ")
                for row in record.row
            )
        case story.Placed():
            return [_GAP, *_entry(draft.book, draft.book.kinds[record.kind])]
    return _entry(draft.book, record)


def lines_of(
    app: DrawingApp, draft: Document[Any], record: object, width: int, height: int
) -> list[Line]:
    lines: list[Line] = []
    if isinstance(draft, Draft) and isinstance(record, MapObject):
        lines += map_marks.described(draft, app.say, record, width)
    for text, tone in _paragraphs(draft, record):
        said = prose(app.say(text), min(width, _WIDEST), tone)
        lines += said or [[]] * bool(lines and lines[-1])
    room = max(4, height - len(lines))
    if isinstance(record, story.Handout):
        art = {"picture": record.picture, "colours": record.colours, "image": record.image}
        record = story.Location(record.id, record.name, **art)  # type: ignore[arg-type]
    if isinstance(draft, Draft) and isinstance(record, story.Location):
        lines += map_marks.picture(app, draft, record, width, room)
    if isinstance(record, rules.Kind | rules.Calling) and record.picture:
        figure = largest(figure_of(ART, record.picture), width, room)
        lines += sprites.lines_of(figure, app.solid)
    return lines


def excerpt(app: DrawingApp, draft: Document[Any], record: object, width: int) -> list[Line]:
    """Tell a record in brief, for a pane that runs on past the highlighted one."""
    return [line for line in lines_of(app, draft, record, width, 0) if line]


def backdrop(
    app: DrawingApp, draft: Document[Any], here: story.Location | None, width: int, height: int
) -> list[Line]:
    """Draw a location under its name or, for a pack, its callings and creatures."""
    if isinstance(draft, Draft):
        if here is None or not (drawn := map_marks.picture(app, draft, here, width, height - 1)):
            return []
        return [heading(app.say(here.name), width), *drawn]
    pictured = [one for one in (*draft.root.calling, *draft.root.creature) if one.picture]
    figures = [figure_of(ART, one.picture) for one in pictured or draft.compendium.calling]
    return line_up(figures[:_MOST_FIGURES], width, height, app.solid)
