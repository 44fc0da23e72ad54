"""Writes the chronicle of a campaign as one seat knew it: the party, chapters, rolls and maps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.records import Event
from dungeons_tui.engine.text import _, join, n_
from dungeons_tui.history.export_formats import Plain
from dungeons_tui.history.paragraphs import paragraphs, told_together
from dungeons_tui.history.timeline import Timeline
from dungeons_tui.storage.recovery import GAP


class ChronicleWriter:
    def __init__(self, timeline: Timeline, say: Translator, form: Plain) -> None:
        self._timeline, self._say, self._form = timeline, say, form
        self._drawn: Sequence[str] = ()  # the last map

    def lines(self, since: int = 0) -> Iterator[str]:
        """Yield the whole chronicle, or what has happened after that entry of the journal."""
        blank = True
        for line in self._since(since) if since else self._whole():
            if line or not blank:
                yield line
            blank = not line

    def _whole(self) -> Iterator[str]:
        timeline = self._timeline
        title = join((timeline.title, timeline.game.name), " · ")
        yield from self._form.heading(self._say(title), 1)
        yield from self._sheet()
        yield from self._steps(0)

    def _since(self, since: int) -> Iterator[str]:
        timeline = self._timeline
        told = timeline.journal.standing_at(since)
        entries = (timeline.journal.get(number) for number in {*told} - {*timeline.numbers})
        undone = sum(bool(timeline.heard(timeline.events(e), e.number)) for e in entries if e)
        if undone:
            notice = n_(
                "{n} action that was told before has been undone.",
                "{n} actions that were told before have been undone.",
                undone,
            )
            yield from self._form.paragraph(self._say(notice), strong=True)
        old = {*told}
        new = [n for n, at in enumerate(timeline.steps) if timeline.numbers[at] not in old]
        if new and new[0] and timeline.number(new[0] - 1) <= since:
            self._drawn = self._text_map(new[0] - 1)[0]  # which the last post ended with
        if new:
            yield from self._steps(new[0])
        if new or undone:
            yield from self._sheet()

    def _sheet(self) -> Iterator[str]:
        timeline, say = self._timeline, self._say
        summary = timeline.game.summary(timeline.game.view(timeline.present, timeline.seat))
        rows = []
        for one in summary.members:
            lists = (join(parts) for parts in (one.notes, one.goods) if parts)
            rows.append((say(one.name), say(join((one.description, one.health, *lists), " · "))))
        yield from self._form.heading(say(_("The party now")), 2)
        yield from self._form.sheet(rows)

    def _steps(self, first: int) -> Iterator[str]:
        timeline = self._timeline
        marks = {(mark.step, mark.at): mark for mark in timeline.bookmarks}
        for step in range(first, len(timeline.steps)):
            entry = timeline.entry(timeline.steps[step])
            events = timeline.events(entry)
            opening = [marks[step, n] for n in range(len(events)) if (step, n) in marks]
            kinds = {mark.kind for mark in opening}
            if "chapter" in kinds and step:
                yield from self._map(step - 1)
            start = 0
            for mark in opening:
                yield from self._told(events[start : mark.at], entry.number)
                level = 2 if mark.kind == "chapter" else 3
                yield from self._form.heading(self._say(timeline.name(mark)), level)
                start = mark.at if timeline.title_of(mark) else mark.at + 1
            yield from self._told(events[start:], entry.number)
            if "battle" in kinds and timeline.chapters.MAPS_BATTLES:
                yield from self._map(step)
        if timeline.steps:
            yield from self._map(len(timeline.steps) - 1)
        if timeline.ends_in_a_gap:
            yield from self._form.paragraph(self._say(GAP), strong=True)

    def _told(self, events: Sequence[Event], number: int) -> Iterator[str]:
        content = self._timeline.game.content
        for paragraph in paragraphs(self._timeline.heard(events, number)):
            if text := self._say(told_together(paragraph, content)).strip():
                yield from self._form.paragraph(text, strong=paragraph[0].tone() == "chapter")

    def _text_map(self, step: int) -> tuple[list[str], str]:
        with suppress(RefusedError):  # damage costs the map, and not the tale
            rows, key = self._timeline.chapters.text_map(self._timeline.view(step), self._say)
            return list(map(self._say, rows)), self._say(key)
        return [], ""

    def _map(self, step: int) -> Iterator[str]:
        rows, key = self._text_map(step)
        if rows and rows != self._drawn:
            self._drawn = rows
            yield from self._form.map(rows)
            yield from [*self._form.paragraph(key), ""] if key else ()
