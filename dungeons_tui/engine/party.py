"""Says how a game's heroes are made: by the party builder's options, or by `--hero`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Generic

from dungeons_tui.engine.declension import HeroGender
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.records import Action
from dungeons_tui.engine.reports import PartyOptions
from dungeons_tui.engine.state import C, W
from dungeons_tui.engine.text import Text, _

if TYPE_CHECKING:
    from dungeons_tui.engine.game import Game


class PartyRules(ABC, Generic[W, C]):
    """Makes a game's heroes. A spec is a hero as text, and its parts are a name and options.

    The name may be marked with a gender, as `engine.genders` writes it.
    """

    def __init__(self, game: Game[W, C]) -> None:
        self.game = game

    @abstractmethod
    def options(self) -> PartyOptions: ...

    def hero_parts(self, spec: str) -> tuple[str, ...]:
        return tuple(spec.rsplit(":", len(self.options().traits)))

    def hero_spec(self, parts: Sequence[str]) -> str:
        return ":".join(parts)

    def hero_refusal(self, parts: Sequence[str]) -> Text | None:
        """Say why these options do not go together."""
        return None

    def genders(self, world: W) -> Mapping[str, HeroGender]:
        """Return what is stated of the gender of each hero whom the log may name."""
        return {}

    def house_rules(self, world: W) -> tuple[str, ...]:
        """Return the ids of the house rules that a campaign was begun with."""
        return ()

    def recruit(self, spec: str) -> Action:
        """Return the GM's action that brings a new hero into the party."""
        raise RefusedError(_("No hero can join a campaign of {game}.", game=self.game.name))

    def random_party(self, rng: Random, language: str, size: int) -> tuple[str, ...]:
        options = self.options()
        specs = []
        for name in rng.sample(options.names, size):
            first, *rest = (rng.choice(trait.options).id for trait in options.traits)
            others = zip(options.traits[1:], rest, strict=True)
            rest = [trait.suggested.get(first, key) for trait, key in others]
            story = [""] if options.story_limit else []
            specs.append(self.hero_spec((name.spellings(language), first, *rest, *story)))
        return tuple(specs)
