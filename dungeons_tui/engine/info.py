"""Holds what the program knows of a game without loading its rules."""

from attrs import frozen

from dungeons_tui.engine.text import Localized, Text


@frozen(kw_only=True)
class GameInfo:
    """Gives a game's name and capabilities to menus, help and other shared code."""

    id: str  # saves and commands name the game by it
    name: Localized
    blurb: Text  # a sentence for the title screen
    hero_format: Text  # how `--hero` spells one
    folder: str  # of its data: a name in `data/`, or a whole path
    default_adventure: str = ""  # with one, every campaign is played in an adventure
    run_by_gm: bool = False  # a new campaign asks whether to play it or to run it as the GM
    told_by_gm: bool = False  # the whole log is in the GM's voice, so narration is not marked
    secret_actions: bool = False  # a player's action text may hold what others must not read
    has_depths: bool = False  # a campaign begins at a chosen difficulty
    has_encounters: bool = False  # the lab can play one battle by itself
    has_daily: bool = False  # it has a daily game, and records and feats in the hall of fame
