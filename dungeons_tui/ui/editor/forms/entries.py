"""Edits what a file adds to the compendium: creatures, items, powers, effects and recipes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from dungeons_tui.engine.text import Localized, Text, _
from dungeons_tui.games.dmd.model.adventure import MOST_SIGHT
from dungeons_tui.games.dmd.model.compendium import (
    PLAIN_ATTACK,
    Effect,
    Feature,
    Item,
    Kind,
    Power,
    Recipe,
    Stage,
)
from dungeons_tui.games.dmd.model.enums import DAMAGE_TYPES, LANGUAGES, STATS
from dungeons_tui.games.dmd.model.world import MOST
from dungeons_tui.games.dmd.text import describe
from dungeons_tui.ui.editor.forms import values
from dungeons_tui.ui.editor.forms.part import PartForm
from dungeons_tui.ui.editor.forms.references import entry, goods, several, single
from dungeons_tui.ui.editor.prompts import name_prompt
from dungeons_tui.ui.toolkit.menu import Callback, Heading, Row, Rows

AMOUNT = 999
SHIFT = (-99, 99)
POWERS = entry("ability", "spell")
EFFECTS = entry("effect")

_PACE = (-20, 20)
_MORE = _("More…")
_NOTHING = _("Nothing")
_KINDS: dict[str, Text] = {
    "weapon": _("Weapon"),
    "armour": _("Armour"),
    "consumable": _("Consumable"),
    "ration": _("Ration"),
    "material": _("Material"),
    "treasure": _("Treasure"),
}
# The fields that each kind of item uses.
_USES: dict[str, Sequence[str]] = {
    "weapon": ("damage", "range", "attack", "trait"),
    "armour": ("slot", "defence", "speed", "trait"),
    "consumable": ("power",),
}
_SLOTS: dict[str, Text] = {"body": _("Armour"), "shield": _("Shield"), "charm": _("Charm")}
_AIMS: dict[str, Text] = {
    "enemy": _("An enemy"),
    "ally": _("An ally"),
    "self": _("Oneself"),
    "cell": _("A cell"),
}
_SHAPES: dict[str, Text] = {"burst": _("A burst"), "cone": _("A cone"), "line": _("A ray")}
_TOUCHED: dict[str, Text] = {"all": _("Everyone"), "allies": _("Allies"), "enemies": _("Enemies")}
_ROLLS: dict[Any, Text] = {"attack": _("Attacks"), **STATS}


def powers_and_traits(form: PartForm[Any]) -> list[Row]:
    return [
        several(form, "powers", _("Powers"), POWERS, _("Its abilities and spells.")),
        several(form, "traits", _("Traits"), EFFECTS, _("Effects that it has for good.")),
    ]


def creature(form: PartForm[Kind]) -> Rows:
    def add_stage(trait: str) -> None:
        form.append("stage", Stage(50, trait))

    def add_feature(name: str) -> Callback:
        return form.append("feature", Feature(Localized(name)))

    ask = form.opening(name_prompt, _("A note for the GM"), add_feature)
    stage = _("When it is badly hurt, it gains a trait and perhaps powers. Choose the trait.")
    return [
        form.name_row(),
        form.number("hp", _("HP"), 1, MOST),
        form.number("defence", _("Defence"), 0, 99),
        values.damage(form, "fist", _("Damage"), _("Of its claws or teeth, if it has no weapon.")),
        form.number("attack", _("Attack bonus"), *SHIFT),
        form.number("speed", _("Speed"), 0, 99),
        form.number(
            "level", _("Level"), 0, 99, _("It is a fair match for one hero of this level.")
        ),
        form.words("about", _("Description")),
        *powers_and_traits(form),
        values.affinities(form),
        goods(form, "kit", _("Gear"), _("The first weapon is held, and armour is worn.")),
        *form.rest(
            _MORE,
            [
                form.number("mana", _("Mana"), 0, MOST),
                form.number("coins", _("Coins"), 0, MOST),
                values.ticks(form, "languages", _("Languages"), LANGUAGES),
                form.number("flees_at", _("Flees at, % of HP"), 0, 100, _("At 0 it never does.")),
                form.switch("boss", _("A boss"), _("It is a match for four heroes of its level.")),
                values.figure(form),
            ],
        ),
        Heading(_("Stats")),
        *values.scores(form, 10),
        Heading(""),
        *form.parts("stage"),
        form.adding(
            "stage", _("A stage"), partial(EFFECTS, form, _("A stage"), add_stage, ()), stage
        ),
        *form.parts("feature"),
        form.adding("feature", _("A note for the GM"), ask, _("Only the GM sees it.")),
        *form.last_rows(),
    ]


def stage(form: PartForm[Stage]) -> Rows:
    return [
        form.number(
            "at", _("At, % of HP"), 1, 99, _("It changes once, with so much left or less.")
        ),
        single(form, "trait", _("Trait"), EFFECTS),
        several(form, "powers", _("Powers"), POWERS),
        form.words("text", _("Text"), _("What is told:")),
        *form.last_rows(),
    ]


def feature(form: PartForm[Feature]) -> Rows:
    return [form.words("text", _("Text")), form.name_row(), *form.last_rows()]


def item(form: PartForm[Item]) -> Rows:
    rows = [
        values.damage(form, "damage", _("Damage")),
        form.number("range", _("Range"), 1, MOST_SIGHT, _("A weapon with more than 1 is shot.")),
        form.number("attack", _("Attack bonus"), *SHIFT),
        form.choice("slot", _("Worn as"), _SLOTS, _("A hero wears one of each.")),
        form.number("defence", _("Defence"), *SHIFT),
        form.number("speed", _("Speed"), *_PACE),
        single(form, "trait", _("Trait"), EFFECTS, _("While it is held or worn."), _NOTHING),
        single(form, "power", _("Power"), POWERS, _("What it does when it is used."), _NOTHING),
    ]
    return [
        form.name_row(),
        form.words("about", _("Description")),
        form.choice("kind", _("Kind"), _KINDS),
        form.number("price", _("Price"), 0, MOST, _("At 0, no merchant buys it.")),
        *form.rest(_MORE, rows, _USES.get(form.record.kind, ())),
        *form.last_rows(),
    ]


def _to_hit(form: PartForm[Power]) -> Row:
    about = _("In place of the bonuses of its user. At 0 those count.")
    row, value = Row("to_hit", _("Its own attack bonus"), about=about), form.record.to_hit or 0
    return form.number_row(value, lambda bonus: form.change(to_hit=bonus or None), row, *SHIFT)


def power(form: PartForm[Power]) -> Rows:
    record, is_spell = form.record, form.address[0] == "spell"
    attacks = entry("ability", "spell", also=[(PLAIN_ATTACK, _("An attack with what is in hand"))])
    cost = [
        form.number("level", _("Mana"), 0, AMOUNT, _("A spell's level is its cost.")),
        form.number("uses", _("Uses"), 0, AMOUNT, _("Between rests. At 0 there is no limit.")),
        form.number("recharge", _("Recharge"), 0, 99, _("In rounds, in place of uses.")),
        form.switch("bonus", _("A bonus action")),
        form.words("school", _("School")),
    ]
    reach = [
        form.number("radius", _("Radius"), 0, MOST_SIGHT, _("It touches everyone that near.")),
        form.choice("shape", _("Shape"), _SHAPES, _("A cone or a ray is as long as the range.")),
        form.choice("only", _("Touches"), _TOUCHED, _("Of those in its area.")),
        form.switch("attack", _("Rolls to hit"), _("Otherwise it always hits.")),
        form.choice("stat", _("Stat"), STATS, _("For the roll to hit.")),
        _to_hit(form),
        form.switch("half", _("Half on a miss")),
        form.switch("weapon", _("A weapon attack"), _("With what is in hand, plus its damage.")),
    ]
    outcomes = [
        values.damage(form, "damage", _("Damage")),
        single(form, "effect", _("Effect"), EFFECTS, none=_NOTHING),
        form.number("rounds", _("Rounds"), 0, AMOUNT, _("How long the effect lasts.")),
        form.number("heal", _("Restores HP"), 0, AMOUNT),
        form.number("mana", _("Restores mana"), 0, AMOUNT),
        form.switch("drain", _("Drains"), _("Its user heals half of the damage.")),
        form.switch("cures", _("Cures"), _("It ends harmful effects.")),
        form.switch("prone", _("Knocks prone")),
        form.switch("blink", _("Teleports"), _("Its user moves to the cell that it is aimed at.")),
        several(
            form, "routine", _("Several attacks"), attacks, _("All for one action."), repeats=True
        ),
    ]
    relevant = ["attack", *["stat"] * record.attack, *["only"] * record.is_area]
    return [
        form.name_row(),
        form.words("about", _("Description")),
        Heading(_("What it does")),
        *form.rest(_("An outcome"), outcomes, ["damage", *["rounds"] * bool(record.effect)]),
        Heading(_("To whom")),
        form.choice("aim", _("Aimed at"), _AIMS),
        form.number("range", _("Range"), 0, MOST_SIGHT),
        *form.rest(_("An area or a roll"), reach, relevant),
        Heading(_("What it costs")),
        *form.rest(_MORE, cost, ["level"] if is_spell else ["uses", "recharge"]),
        *form.last_rows(),
    ]


def effect(form: PartForm[Effect]) -> Rows:
    record = form.record
    rerolls = {"failure": _("A failure"), "success": _("A success")}
    rows = [
        form.number("attack", _("Attack bonus"), *SHIFT),
        form.number("checks", _("Bonus to checks"), *SHIFT),
        form.number("damage", _("Bonus to damage"), *SHIFT),
        form.number("defence", _("Defence"), *SHIFT),
        form.number("speed", _("Speed"), *_PACE),
        values.damage(form, "harm", _("Damage each turn")),
        form.number("heal", _("Healing each turn"), 0, AMOUNT),
        values.ticks(
            form, "stopped_by", _("Healing is stopped by"), DAMAGE_TYPES, _("For one turn.")
        ),
        values.ticks(form, "advantage", _("Advantage"), _ROLLS),
        values.ticks(form, "disadvantage", _("Disadvantage"), _ROLLS),
        values.ticks(form, "reroll", _("Reroll"), _ROLLS),
        form.choice("reroll_on", _("What is rerolled"), rerolls),
        form.switch("once", _("For one roll"), _("It ends with the first roll that it changes.")),
        form.switch("exposed", _("Exposed"), _("Attacks on its bearer have advantage.")),
        form.switch("guarded", _("Guarded"), _("Attacks on its bearer have disadvantage.")),
        form.switch("stuns", _("Stuns"), _("Its bearer has no main or bonus action.")),
        values.ticks(form, "bonus", _("As a bonus action"), describe.ACTION_KINDS),
        values.affinities(form),
        form.switch("flies", _("Flies"), _("Over pits, water, furniture and creatures.")),
    ]
    return [
        form.name_row(),
        form.words("about", _("Description")),
        form.switch("harmful", _("Harmful"), _("A cure ends it.")),
        Heading(_("What it does")),
        *form.rest(_("A change"), rows, ["reroll_on"] * bool(record.reroll)),
        *form.last_rows(),
    ]


def recipe(form: PartForm[Recipe]) -> Rows:
    return [
        goods(form, "needs", _("Ingredients")),
        single(form, "makes", _("Makes"), entry("item")),
        form.number("count", _("How many"), 1, 99),
        *form.last_rows(),
    ]
