"""Putting a passage of a trip's tale into words that agree in case and gender."""

from __future__ import annotations

import re
from functools import partial

from attrs import frozen

from dungeons_tui.engine.records import Event, Tone
from dungeons_tui.engine.text import Localized, Text
from dungeons_tui.games.expedition.model.content import BLANK, CASES, Content

# What Russian says of a pack's Boss or place whose forms are not given.
_ANY_BOSS = "Босс|Босса|Боссу|Босса|Боссом"
_AT = Localized("at {name}", "в месте под названием «{name}»")
_SENTENCE_START = re.compile(r"(^|[.!?][»”]? )$")


@frozen(slots=False)
class Told(Event):
    """A passage of the tale, with what goes into its blanks."""

    passage: str
    hero: str
    boss: str
    place: str
    follows: bool = False  # in the same paragraph as the passage before it

    def tell(self, content: Content) -> Text:
        text = content.passages[self.passage].text
        # A passage in one language only is filled in that language.
        languages = ("en" if text.en else "ru", "ru" if text.ru else "en")
        return Localized(
            *(
                BLANK.sub(partial(self._fill, content, one), text.spellings(one))
                for one in languages
            )
        )

    def is_valid(self, content: Content) -> bool:
        return (
            self.passage in content.passages
            and self.boss in content.bosses
            and self.place in content.places
        )

    def _fill(self, content: Content, language: str, blank: re.Match[str]) -> str:
        if blank["name"] == "hero":
            return self.hero
        if blank["name"] == "place":
            place = content.places[self.place]
            own = place.at.ru if language == "ru" else place.at.en
            words = own or _AT.spellings(language).format(name=place.name.spellings(language))
        else:
            boss = content.bosses[self.boss]
            if blank["masculine"] is not None:
                return blank["feminine" if boss.feminine and boss.forms.ru else "masculine"]
            if language == "ru":
                words = (boss.forms.ru or _ANY_BOSS).split("|")[CASES.index(blank["case"] or "nom")]
            else:
                words = boss.forms.en or boss.name.spellings("en")
        starts = _SENTENCE_START.search(blank.string[: blank.start()])
        return words[:1].upper() + words[1:] if starts else words

    def tone(self) -> Tone:
        return "quiet"

    @property
    def continues(self) -> bool:  # type: ignore[override]
        return self.follows
