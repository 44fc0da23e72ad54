"""Defines a passage of a trip's tale, as an event."""

from __future__ import annotations

from attrs import frozen

from dungeons_tui.content.nouns import noun_of
from dungeons_tui.engine.records import Event, Tone
from dungeons_tui.engine.text import Localized, Phrase, Text
from dungeons_tui.games.expedition.model.content import Content

_ANY_BOSS = Localized("Boss", "Босс")  # for a pack's Boss whose Russian forms are not given


@frozen(slots=False)
class Told(Event):
    """Represents a passage of the tale, with what goes into its blanks."""

    passage: str
    hero: str
    boss: str
    place: str
    follows: bool = False  # in the same paragraph as the passage before it

    def tell(self, content: Content) -> Text:
        boss, place = content.bosses[self.boss], content.places[self.place]
        at = Localized(
            place.at.en or f"at {place.name.spellings('en')}",
            place.at.ru or f"в месте под названием «{place.name.spellings('ru')}»",
        )
        russian = boss.called if boss.called.ru else boss.name
        russian = russian if noun_of(russian) else _ANY_BOSS
        called = Localized(
            boss.called.en or boss.name.spellings("en"), russian.spellings("ru"), russian.forms
        )
        values: dict[str, Text] = {"hero": self.hero, "place": at, "boss": called}
        return Phrase(content.passages[self.passage].text, values)

    def is_valid(self, content: Content) -> bool:
        return (
            self.passage in content.passages
            and self.boss in content.bosses
            and self.place in content.places
        )

    def tone(self) -> Tone:
        return "quiet"

    @property
    def continues(self) -> bool:  # type: ignore[override]
        return self.follows
