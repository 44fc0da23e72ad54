"""Makes and names a new character, also from the text `Name:race:class`."""

from __future__ import annotations

from collections.abc import Container
from functools import lru_cache

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.genders import bare_name, split_gender
from dungeons_tui.engine.grammar import look_up
from dungeons_tui.engine.refusals import name_refusal
from dungeons_tui.engine.text import Text, _, tidy_text
from dungeons_tui.games.expedition.model.content import Content
from dungeons_tui.games.expedition.model.world import Character, PlayOrView, Role, View
from dungeons_tui.games.expedition.rules.stats import stats_of
from dungeons_tui.games.expedition.text.arguments import CLASS, RACE, names


def usual_race(content: Content, role: Role) -> str:
    """Return a pet's own race, unless a pack has removed it, and otherwise the first listed."""
    for_a_pet = role == "pet" and content.pet_race in content.races
    return content.pet_race if for_a_pet else content.race[0].id


def newcomer(
    content: Content, name: str, race: str, hero_class: str, role: Role = "hero", owner: int = 0
) -> Character:
    """Return a character in full health, without an id.

    A race or class left out is the usual one.
    """
    hero_class = "" if role == "pet" else hero_class or content.hero_class[0].id
    coins = content.numbers.coins if role == "hero" else 0
    name, gender = split_gender(name)
    one = Character(0, name, race or usual_race(content, role), 0, hero_class, role, owner, coins)
    return evolve(one, hp=stats_of(content, one).max_hp, gender=gender)


@lru_cache(maxsize=64)  # a simulation reads the same few for every run
def read_hero(content: Content, spec: str) -> Character:
    parts = spec.rsplit(":", 2)
    if len(parts) != 3:
        raise InvalidError(_("“{spec}” is not a hero. Write Name:race:class.", spec=spec))
    race = look_up(parts[1], names(content.races), RACE.name)
    return newcomer(
        content, tidy_text(parts[0]), race, look_up(parts[2], names(content.classes), CLASS.name)
    )


def free_name(now: PlayOrView, role: Role, avoided: Container[str] = ()) -> str:
    """Pick a name that nobody in the party has, and if possible not one of the `avoided`."""
    pool = now.content.pet_names if role == "pet" else now.content.hero_names
    taken = [one.name for one in now.world.characters]
    spellings = [name.spellings(now.world.language) for name in pool]
    at = now.world.last_id % len(spellings)
    in_turn = sorted(spellings[at:] + spellings[:at], key=avoided.__contains__)
    return next(name for name in in_turn if not name_refusal(name, taken))


def taken_name(view: View, name: str) -> Text | None:
    taken = (one.name for one in view.world.characters)
    return name_refusal(bare_name(name), taken) if name else None
