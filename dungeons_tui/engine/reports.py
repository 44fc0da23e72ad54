"""Holds what every game reports in the same shape, so that commands and screens serve them all."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import field, frozen

from dungeons_tui.engine.records import End
from dungeons_tui.engine.text import Localized, Text, _


@frozen
class Member:
    """Holds one line of a party list or a combat tracker."""

    id: int
    name: str
    description: Text
    hp: int
    max_hp: int
    hero: bool = True
    leader: bool = False
    notes: tuple[Text, ...] = ()  # purse, charges
    goods: tuple[Text, ...] = ()
    facts: Mapping[str, object] = field(factory=dict)  # the game's own keys in JSON
    fallen: Text = field()  # what it is with no HP

    @fallen.default
    def _dead(self) -> Text:
        return _("dead", who=self.name)

    @property
    def health(self) -> Text:
        hp = _("{hp}/{max_hp} HP", hp=self.hp, max_hp=self.max_hp)
        return hp if self.hp else self.fallen

    def introduced(self, *, as_leader: bool = False) -> Text:
        """Return the name and the description together, with a Leader's title if it is wanted."""
        if as_leader and self.leader:
            return _("{name}, Leader, {calling}", name=self.name, calling=self.description)
        return _("{name}, {calling}", name=self.name, calling=self.description)


@frozen
class Summary:
    progress: Text
    situation: Text
    members: tuple[Member, ...]
    ending: End | None = None
    score: int = 0
    facts: Mapping[str, object] = field(factory=dict)


@frozen
class Standing:
    """Holds what the hall of fame keeps of an ended campaign, beside its summary."""

    classes: tuple[str, ...] = ()  # these and the feats are ids of the rulebook's articles
    feats: tuple[str, ...] = ()
    depth: int = 0  # in a game that has depths
    marks: str = ""  # a few signs that show how it went, in a result to paste


@frozen
class Article:
    """Represents one entry of a rulebook."""

    kind: str
    id: str
    name: Localized
    paragraphs: tuple[Text, ...]
    table: tuple[tuple[Text, Text], ...] = ()
    rulings: tuple[Text, ...] = ()  # what this project decided where the rules are silent
    price: int | None = None


@frozen
class Trait:
    """Represents one thing to choose for a new hero, such as a race."""

    name: Text
    options: tuple[Article, ...]
    suggested: Mapping[str, str] = field(factory=dict)  # for each option of the first trait
    minor: bool = False  # left out where a hero is described in a few words


@frozen
class PartyOptions:
    """A hero's parts are a name and one option of each trait."""

    traits: tuple[Trait, ...]
    names: tuple[Localized, ...]
    ready_made: tuple[tuple[Localized, tuple[Localized, ...]], ...]  # a title and the heroes
    house_rules: tuple[Article, ...]
    most_heroes: int
    story_limit: int = 0  # with one, a hero's parts end with a typed story
    depths: tuple[Article, ...] = ()  # at which a campaign may begin, the easiest first
