"""Says what the editor calls records, their fields and their values."""

from __future__ import annotations

from typing import Any

from attrs import fields_dict

from dungeons_tui.engine.text import Localized, Text, _, join, signed
from dungeons_tui.games.dmd.adventures.references import class_named
from dungeons_tui.games.dmd.model.adventure import (
    Adventure,
    Handout,
    Line,
    Location,
    Option,
    Placed,
    Quest,
    RandomTable,
    Scene,
    Structure,
    TableRow,
    Test,
)
from dungeons_tui.games.dmd.model.compendium import NO_TEXT, PLAIN_ATTACK, Recipe, Stage
from dungeons_tui.games.dmd.model.enums import LANGUAGES, STATS
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.ui.editor.document import Document

EVENTS: dict[str, Text] = {
    "call": _("When called"),
    "enter": _("On entering"),
    "talk": _("When talked to"),
    "use": _("When used"),
    "victory": _("After a victory"),
    "defeat": _("After a defeat"),
    "theft": _("After a theft"),
    "caught": _("When caught stealing"),
    "rest": _("After a rest"),
    "craft": _("After crafting"),
    "try": _("When an attempt succeeds"),
}
BATTLES: dict[str, Text] = {
    "": _("No battle"),
    "allies": _("The heroes begin"),
    "enemies": _("The enemies begin"),
}
ENDINGS: dict[str, Text] = {"": _("Play goes on"), "victory": _("Victory"), "defeat": _("Defeat")}
# What a scene can do, with a word of advice.
OUTCOMES: dict[str, tuple[Text, Text]] = {
    "set": (_("Sets flags"), _("A flag is a word by which the story remembers something.")),
    "clear": (_("Clears flags"), _("The story forgets these.")),
    "give": (_("Gives items"), _("To the hero who set the scene off.")),
    "take": (_("Takes items"), _("From whoever in the party has them.")),
    "coins": (_("Coins"), _("Gained or, below 0, paid.")),
    "harm": (_("Deals damage"), _("Outside a battle it never takes the last HP.")),
    "heal": (_("Restores HP"), _("To the hero who set the scene off.")),
    "effect": (_("Gives an effect"), _("It lasts until a rest.")),
    "everyone": (_("To the whole party"), _("The damage, the healing and the effect.")),
    "level": (_("Raises to level"), _("Heroes who are below it rise to it.")),
    "quest": (_("Begins quests"), _("They go into the players' notebook.")),
    "done": (_("Completes quests"), _("Those that are open.")),
    "failed": (_("Fails quests"), _("Those that are open.")),
    "handout": (_("Gives handouts"), _("They go into the players' notebook.")),
    "comfort": (_("Allows a rest here"), _("The party can rest here.")),
    "open": (_("Opens doors"), _("In the scene's location.")),
    "reveal": (_("Reveals creatures"), _("For an ambush, hide them first.")),
    "hostile": (_("Makes enemies"), _("They are no longer bystanders.")),
    "friendly": (_("Makes allies"), _("A neutral creature is one of the allies.")),
    "follow": (_("Makes followers"), _("They travel and fight with the party.")),
    "remove": (_("Removes creatures"), _("They leave the adventure for good.")),
    "go": (_("Moves the party"), _("To another location.")),
    "battle": (_("Starts a battle"), _("The story goes on in a scene that follows a victory.")),
}
# The lists of an adventure or a pack: what each is called, and what a new entry is.
LISTS: dict[str, tuple[Text, Text]] = {
    "scene": (_("Scenes"), _("New scene")),
    "quest": (_("Quests"), _("New quest")),
    "handout": (_("Handouts"), _("New handout")),
    "table": (_("Random tables"), _("New table")),
    "creature": (_("Creatures"), _("New creature")),
    "item": (_("Items"), _("New item")),
    "spell": (_("Spells"), _("New spell")),
    "ability": (_("Abilities"), _("New ability")),
    "effect": (_("Effects"), _("New effect")),
    "recipe": (_("Recipes"), _("New recipe")),
    "calling": (_("Callings"), _("New calling")),
}


STORY_LISTS = ("scene", "quest", "handout", "table")  # only an adventure has these
# The game has entries of its own in these, each with an id and a name.
PRINTED_LISTS = ("calling", "creature", "item", "spell", "ability", "effect")


def title_of(draft: Document[Any], record: Any) -> Text:
    """Name any record, for a row or a heading."""
    match record:
        case Scene():
            return record.id
        case Line() | Option() | TableRow():
            return record.text
        case Recipe():
            return draft.book.name(record.makes)
        case Test():
            return join((STATS[record.stat], record.difficulty), " ")
        case Stage():
            return join((f"{record.at}%", draft.book.name(record.trait)), " ")
        case Localized():
            return record
    return record.name if "name" in fields_dict(type(record)) else ""


def bearers(draft: Document[Any], tag: str) -> Text:
    """Name the creatures that have a tag."""
    placed = (one for here in draft.root.location for one in here.creature if one.tag == tag)
    names = (draft.book.name(one.kind) if one.name == NO_TEXT else one.name for one in placed)
    return join(dict.fromkeys(names))


def name_of(draft: Document[Any], cls: type | None, key: str) -> Text:
    """Name what an id stands for."""
    story = draft.root
    printed = _("A plain attack") if key == PLAIN_ATTACK else key and draft.book.name(key)
    if not isinstance(story, Adventure) or not key:
        return printed
    tables: dict[type | None, Any] = {
        Location: story.locations,
        Quest: story.quests,
        Handout: story.handouts,
        RandomTable: story.tables,
    }
    if cls in tables:
        return title_of(draft, tables[cls][key])
    if cls is Structure:
        return next(one.name for here in story.location for one in here.structure if one.id == key)
    if cls is Placed:
        return bearers(draft, key)
    return key if cls is Scene else printed


def condition(draft: Document[Any], written: str) -> Text:
    kind, _colon, key = written.partition(":")
    match kind if key else "":
        case "item":
            return _("has {item}", item=draft.book.name(key))
        case "coins":
            return describe.coins(int(key))
        case "language":
            return _("knows {language}", language=LANGUAGES[key])  # type: ignore[index]
        case "down":
            return _("beaten: {names}", names=bearers(draft, key))
        case "played":
            return _("after “{id}”", id=key)
    return written


def word_for(draft: Document[Any], record: Any, field: str, value: Any) -> Text:
    """Say one value of a field, or one item of its list."""
    if isinstance(value, tuple):
        return join(value, ",")
    if field in ("set", "clear") or not isinstance(value, str):
        return signed(value) if field == "coins" else value
    cls = class_named(record, field)
    if cls is None and field in ("needs", "unless"):
        return condition(draft, value)
    if cls is None and field == "subject":
        return STATS[value] if value else ""  # type: ignore[index]
    return BATTLES[value] if field == "battle" else name_of(draft, cls, value)


def value_of(draft: Document[Any], record: Any, field: str) -> Text:
    value = getattr(record, field)
    if isinstance(value, dict):
        return describe.damage(value)
    if isinstance(value, tuple):
        return join(word_for(draft, record, field, one) for one in value)
    return "" if isinstance(value, bool) else word_for(draft, record, field, value)


def trigger_of(draft: Document[Any], scene: Scene) -> Text:
    subject, place = (value_of(draft, scene, field) for field in ("subject", "location"))
    area = join((join(cell, ",") for cell in scene.area), "–") if scene.area else ""
    return join((EVENTS[scene.on], subject, place, area), " · ")
