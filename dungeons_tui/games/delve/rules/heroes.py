"""Makes a hero from the text `Name:class[:item,item,item[:glyph:colour[:story]]]`."""

from __future__ import annotations

from collections.abc import Sequence

from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.genders import split_gender
from dungeons_tui.engine.grammar import look_up
from dungeons_tui.engine.refusals import name_refusal
from dungeons_tui.engine.text import Localized, Text, _, fold, tidy_text
from dungeons_tui.games.delve.model.content import Content
from dungeons_tui.games.delve.model.world import Hero
from dungeons_tui.games.delve.text.arguments import aims

KIT_SIZE = 3
MAX_STORY = 200
GLYPHS = tuple("@&%§ΩΨΔΦλπ♠♣♥♦")
COLOURS = {
    "gold": Localized("Gold", "Золотой"),
    "red": Localized("Red", "Красный"),
    "green": Localized("Green", "Зелёный"),
    "blue": Localized("Blue", "Синий"),
    "white": Localized("White", "Белый"),
}


def starting_wares(content: Content) -> dict[str, Localized]:
    return {key: ware.name for key, ware in content.for_sale.items() if ware.tier == "simple"}


def spec_parts(content: Content, spec: str) -> tuple[str, ...]:
    """Split a hero's text into name, class, three items, glyph, colour and story."""
    parts, callings = spec.split(":"), {calling.id: calling.name for calling in content.calling}
    if len(parts) < 2:
        raise InvalidError(
            _("“{spec}” is not a hero. Write Name:class or Name:class:item,item,item.", spec=spec)
        )
    at = next((at for at in range(1, len(parts)) if parts[at] in callings), 1)
    calling = content.callings[look_up(parts[at], callings, _("Class"))]
    kit, glyph, colour = [*parts[at + 1 : at + 4], "", "", ""][:3]
    items = [
        look_up(word, starting_wares(content), _("Simple item"))
        for word in kit.split(",")
        if word.strip()
    ]
    if len(items) not in (0, KIT_SIZE):
        raise InvalidError(_("A new hero has exactly three simple items."))
    glyph = tidy_text(glyph) or GLYPHS[0]
    if glyph not in GLYPHS:
        raise InvalidError(_("A hero's sign is one of: {options}", options=" ".join(GLYPHS)))
    story = tidy_text(":".join(parts[at + 4 :]))
    if len(story) > MAX_STORY:
        raise InvalidError(_("A story has at most {limit} characters.", limit=MAX_STORY))
    colour = look_up(colour or next(iter(COLOURS)), COLOURS, _("Colour"))
    return (
        tidy_text(":".join(parts[:at])),
        calling.id,
        *(items or calling.kit),
        glyph,
        colour,
        story,
    )


def spec_of(parts: Sequence[str]) -> str:
    name, calling, *kit, glyph, colour, story = parts
    return ":".join((name, calling, ",".join(kit), glyph, colour, story))


def command_word(content: Content, name: str) -> Text | None:
    """Refuse a name that action text would read as something else."""
    if fold(name) in map(fold, (*aims(content), *content.wares, "staff")) or name.isdigit():
        return _("The name “{name}” is a word of the game's commands.", name=name)
    return None


def new_heroes(content: Content, specs: Sequence[str]) -> list[tuple[Hero, list[str]]]:
    """Make the starting heroes, each paired with the items that they are still to be given."""
    made: list[tuple[Hero, list[str]]] = []
    for who, spec in enumerate(specs, 1):
        made.append(new_hero(content, spec, who, [hero.name for hero, _kit in made]))
    return made


def new_hero(content: Content, spec: str, who: int, taken: Sequence[str]) -> tuple[Hero, list[str]]:
    name, calling_id, *kit, glyph, colour, story = spec_parts(content, spec)
    name, gender = split_gender(name)
    if refusal := name_refusal(name, taken) or command_word(content, name):
        raise InvalidError(refusal)
    calling = content.callings[calling_id]
    hero = Hero(
        who,
        name,
        calling_id,
        calling.hp,
        calling.mana,
        glyph=glyph,
        colour=colour,
        story=story,
        gender=gender,
    )
    return hero, kit
