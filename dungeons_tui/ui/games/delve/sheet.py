"""Shows a hero in full, and what a piece of gear would change."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from dungeons_tui.content.language import Translator
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.dice.odds import percent
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.delve.combat.weapons import Target, bows, melee_dice, weapon_die
from dungeons_tui.games.delve.items.equipment import cannot_wear, wearing
from dungeons_tui.games.delve.items.gains import is_useful
from dungeons_tui.games.delve.model.content import HELD, WORN, Content, Ware
from dungeons_tui.games.delve.model.world import Hero, Item, View
from dungeons_tui.games.delve.rules.stats import (
    armour_blocks_magic,
    best_die,
    capacity,
    carried,
    in_use,
    item_die,
    unlimited,
)
from dungeons_tui.games.delve.text import describe
from dungeons_tui.games.delve.text.rulebook import calling_article
from dungeons_tui.games.delve.text.summary import in_effect, member
from dungeons_tui.ui.art import FIGURES, figure_of
from dungeons_tui.ui.games.delve.map.looks import TONES
from dungeons_tui.ui.portraits import Figure, Writer, illustrated
from dungeons_tui.ui.toolkit.lines import Line, bar, clip, heading, left_and_right, prose

if TYPE_CHECKING:
    from dungeons_tui.ui.toolkit.drawing_app import DrawingApp


def pack_size(content: Content, hero: Hero) -> str:
    return str(len(hero.pack)) + ("" if unlimited(content, hero) else f"/{capacity(content, hero)}")


def dice_rows(view: View, hero: Hero) -> list[tuple[Text, Text, int]]:
    """Return what a hero rolls: a name, the dice, and for a check its sides."""
    content = view.content
    rows: list[tuple[Text, Text, int]] = [
        (_("Melee"), describe.dice(*melee_dice(content, hero, Target())), 0)
    ]
    shots = [weapon_die(content, hero, bow, Target()) for bow in bows(content, hero)]
    rows.append((_("Shot"), describe.dice(max(shots)) if shots else "", 0))
    absorbs = sum(content.wares[item.id].absorbs for item in hero.gear)
    rows.append((_("Absorbs"), absorbs or "", 0))
    for check, name in describe.CHECKS.items():
        sides = best_die(view, hero, check).sides
        rows.append((name, describe.dice(sides) if sides else "", sides))
    return rows


def figure(hero: Hero) -> Figure:
    return figure_of(FIGURES, hero.calling if hero.up else "grave")


def portrait(
    app: DrawingApp, view: View, hero: Hero, body: Writer, size: tuple[int, int]
) -> list[Line]:
    """Draw a hero's figure, class and health, with more to follow."""
    say, told = app.say, member(view, hero)
    health = " " + say(_("{hp}/{max_hp} HP", hp=hero.hp, max_hp=told.max_hp))

    def facts(width: int) -> list[Line]:
        return [
            [(hero.glyph + " ", TONES[hero.colour]), (say(told.description), "strong")],
            [*bar(hero.hp, told.max_hp, min(told.max_hp, 12)), (health, "plain")],
            *prose(say(join(told.notes, " · ")), width, "gold"),
        ]

    return illustrated(figure(hero), facts, body, size, app.solid)


def goods(say: Translator, content: Content, hero: Hero, width: int) -> list[Line]:
    lines: list[Line] = []
    for title, names in (
        (_("Equipped"), [describe.item_name(content, item) for item in hero.gear]),
        (_("Pack"), [describe.item_name(content, item) for item in hero.pack]),
        (_("Spellbook"), [content.names[spell] for spell in hero.spells]),
        (_("In effect"), in_effect(content, hero)),
    ):
        if names:
            lines += prose(say(join((title, join(names)), ": ")), width, indent=2)
    return lines


def full_sheet(app: DrawingApp, view: View, who: int, width: int, height: int) -> list[Line]:
    hero = view.world[who]
    return portrait(app, view, hero, partial(particulars, app.say, view, hero), (width, height))


def particulars(say: Translator, view: View, hero: Hero, width: int) -> list[Line]:
    """Write a hero's story, chances and goods, and the rules of the class."""
    story = prose(say(hero.story), width, "quiet")
    title = heading(say(_("Chances")), width, say(_("success")))
    return [*story, title, *chances_and_goods(say, view, hero, width)]


def chances_and_goods(say: Translator, view: View, hero: Hero, width: int) -> list[Line]:
    content = view.content
    lines: list[Line] = []
    for name, dice, sides in dice_rows(view, hero):
        chance = percent(Fraction(sides - content.numbers.needs + 1, sides)) if sides else ""
        if dice:
            lines.append(
                left_and_right(
                    [(clip(say(name), 22), "plain"), (say(dice), "gold")],
                    [(chance, "plain")],
                    width,
                )
            )
    lines += [
        heading(say(_("Goods")), width, pack_size(content, hero)),
        *goods(say, content, hero, width),
    ]
    article = calling_article(content, content.callings[hero.calling])
    lines.append(heading(say(article.name), width))
    return lines + [
        line for text in article.paragraphs for line in prose(say(text), width, "quiet")
    ]


def own_dice(say: Translator, content: Content, hero: Hero, ware: Ware, width: int) -> list[Line]:
    """Tell which of an item's two dice is this hero's."""
    calling = content.callings[hero.calling]
    if ware.kind in calling.barred or ware.kind == "light":  # a light gives the leader's die
        return []
    if ware.check and len(ware.check_dice) > 1:
        told = _(
            "{name} rolls {die}.", name=hero.name, die=describe.dice(item_die(content, hero, ware))
        )
    elif len(ware.dice) < 2:
        return []
    elif ware.kind not in calling.masters:
        told = _("The die in brackets is a master's, and not for {name}.", name=hero.name)
    elif ware.kind == "bow" or not calling.with_shield + calling.pairs:
        told = _("{name} is a master, and rolls the die in brackets.", name=hero.name)
    else:
        told = _("{name} rolls the die in brackets, if nothing else is in hand.", name=hero.name)
    return prose(say(told), width, "gold")


def comparison(say: Translator, view: View, hero: Hero, ware: Ware, width: int) -> list[Line]:
    content = view.content
    if not is_useful(content, hero, ware):
        return prose(say(_("It would do nothing for {name}.", name=hero.name)), width, "gold")
    if cannot_wear(content, hero, ware.id):
        return []
    item = Item(ware.id)
    after = evolve(hero, pack=(*hero.pack, item))
    after = after if ware.kind in ("bow", "staff") else wearing(content, after, item)
    now = in_use(content, hero, *((ware.kind,) if ware.kind in WORN else HELD))
    now = carried(content, hero, "bow") if ware.kind == "bow" else now  # it shoots from the pack
    worn = join(describe.item_name(content, old) for old in now) if now else _("nothing")
    lines = prose(say(_("Now equipped: {items}.", items=worn)), width, "magic")
    for (name, old, _sides), (_name, new, _new_sides) in zip(
        dice_rows(view, hero), dice_rows(view, after), strict=True
    ):
        if say(old) != say(new):
            lines.append(
                [(f"{say(name)}: {say(old) or '—'} → ", "plain"), (say(new) or "—", "gold")]
            )
    if ware.kind == "armour" and armour_blocks_magic(content, after):
        lines += prose(say(_("{name} cannot use magic in armour.", name=hero.name)), width, "bad")
    return lines
