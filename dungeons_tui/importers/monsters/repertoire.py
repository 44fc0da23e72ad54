"""Sorts a creature's traits and actions into its fist, its powers and text for the GM."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from attrs import evolve

from dungeons_tui.content.language import in_both_languages
from dungeons_tui.content.limits import AMOUNT, LONGEST_LIST, LONGEST_NAME
from dungeons_tui.engine.text import Localized, _
from dungeons_tui.games.dmd.authoring.power_checks import MOST_ATTACKS
from dungeons_tui.games.dmd.model.compendium import PLAIN_ATTACK, Effect, Feature, Power
from dungeons_tui.games.dmd.model.enums import Damage
from dungeons_tui.importers.monsters import multiattack, powers, spells, values
from dungeons_tui.importers.monsters.actions import read_action
from dungeons_tui.importers.monsters.ids import Ids, slug
from dungeons_tui.importers.monsters.remarks import Remarks
from dungeons_tui.importers.monsters.statblock import Action, Entry, Role, Section

_ATTACK = in_both_languages(_("Attack"))
_MULTIATTACK = Localized("Multiattack", "Мультиатака")
_TITLES: dict[Section, Localized] = {
    "trait": Localized("Trait", "Особенность"),
    "action": Localized("Action", "Действие"),
    "bonus": Localized("Bonus action", "Бонусное действие"),
    "reaction": Localized("Reaction", "Реакция"),
    "legendary": Localized("Legendary action", "Легендарное действие"),
}
_REGENERATION = re.compile("regenerat|регенерац", re.IGNORECASE)
_STOPPED_BY = re.compile(r"\b(?:takes?|taken|unless|получ\w+|кроме)\b([^.]{0,120})")
# A first sentence that asks for a state which DmD does not track.
_NEEDS_A_VICTIM = re.compile(
    r"[^.]*(?:grappled by|is grappling|charmed by|swallow|схваченн|очарованн|проглат)", re.I
)


def _is_attack(action: Action) -> bool:
    """Tell whether an entry is an attack.

    Notes often have no heading above the actions, so a trait may be an attack too.
    """
    if not action.damage or action.to_hit is not None:
        return bool(action.damage)
    section, text = action.entry.section, action.entry.text
    noted = text.lstrip("(")[:1].isdigit() and values.type_of(action.damage[0].type)  # “1d4 fire”
    return not action.area and (section == "action" or (section == "trait" and bool(noted)))


def _is_usable(action: Action) -> bool:
    section, rolls = action.entry.section, action.to_hit is not None or action.save
    if section == "reaction" or not powers.does_something(action):
        return False
    if section == "trait":
        return _is_attack(action) or bool(action.save and (action.recharge or action.uses))
    if action.to_hit is None and _NEEDS_A_VICTIM.match(action.entry.text):
        return False
    return bool(rolls) or section == "action" or powers.is_healing(action)


def _name(entry: Entry) -> Localized:
    """Leaves out a note such as “(Recharge 5–6)”, which the power has as a field."""
    name = entry.name.partition("(")[0].strip()[:LONGEST_NAME]
    return Localized(name) if name else _ATTACK


def _feature(entry: Entry) -> Feature:
    title, name = _TITLES[entry.section], entry.name[: LONGEST_NAME - 30]
    if name and entry.section in ("trait", "action"):
        title = Localized(name)
    elif name:
        title = Localized(f"{title.en}: {name}", f"{title.ru}: {name}")
    return Feature(title, Localized(entry.text or entry.formula))


class Repertoire:
    """Holds all that one creature can do. Building it reports whatever is left over."""

    def __init__(
        self, entries: Sequence[Entry], challenge: int, owner: str, ids: Ids, remarks: Remarks
    ) -> None:
        self._owner, self._ids, self._remarks = owner, ids, remarks
        entries = [one for one in dict.fromkeys(entries) if one.name or one.text or one.formula]
        surplus = (one.name or "…" for one in entries[LONGEST_LIST:])
        remarks.skipped(_("Traits and actions past the first {most}", most=LONGEST_LIST), surplus)
        entries = entries[:LONGEST_LIST]
        self.features = tuple(map(_feature, entries))
        self.powers: list[Power] = []
        self.effects: list[Effect] = []
        self.traits: list[str] = []
        self._used: dict[Entry, set[Role]] = {}
        self._blows: dict[Action, str] = {}  # the ids by which a routine names its attacks

        casting = filter(spells.is_spellcasting, entries)
        books = {one: spells.read_spells(one, challenge) for one in casting}
        actions = [read_action(one) for one in entries if one not in books]
        self._main = min(filter(_is_attack, actions), key=_unlike_a_fist, default=None)
        self.fist, self.to_hit = self._fist()
        for action in actions:
            self._add_action(action)
        self._add_routines(actions)
        for book in books.values():
            for spell in book.spells:
                self._add_power(spell.action, spell.name)
        unknown = (name for book in books.values() for name in book.others)
        remarks.skipped(_("Spells that are left to the GM"), unknown)
        self._report([*actions, *(read_action(one) for one in books if not any(books[one]))])

    def _new_id(self, name: Localized) -> str:
        return self._ids.new(f"{self._owner}-{slug(name.en) or 'power'}")

    def _fist(self) -> tuple[Damage, int | None]:
        if (main := self._main) is None:
            self._remarks.defaulted(_("No attack with damage is given, so it has a common fist"))
            return {}, None
        if main.to_hit is None:
            self._remarks.defaulted(_("With no attack bonus, it hits by Strength alone"))
        self._used[main.entry] = {"to_hit", "damage", "distance"}
        self._blows[main] = PLAIN_ATTACK
        return self._remarks.damage(main.damage), main.to_hit

    def _add_power(self, action: Action, name: Localized) -> Power:
        power, effect, used = powers.as_power(action, self._new_id(name), name, self._remarks)
        self._used[action.entry] = used
        self.powers.append(power)
        self.effects += [effect] if effect else []
        return power

    def _add_action(self, action: Action) -> None:
        if action.heal and _REGENERATION.search(action.entry.name or action.entry.text):
            self._add_regeneration(action)
        elif _is_usable(action) and not (action is self._main and powers.is_plain_blow(action)):
            power = self._add_power(action, _name(action.entry))
            if power.damage and not power.attack:  # only a spell can be sure to hit
                self.powers[-1] = evolve(power, attack=True, stat="str")
            if power.aim == "enemy" and not (power.uses or power.recharge or power.bonus):
                self._blows[action] = power.id

    def _add_regeneration(self, action: Action) -> None:
        name = _name(action.entry)
        said = " ".join(_STOPPED_BY.findall(values.plain(action.entry.text)))
        stopped_by = tuple(
            dict.fromkeys(filter(None, map(values.type_of, re.findall(r"\w+", said))))
        )
        heal = min(action.heal, AMOUNT[-1])
        self.effects.append(Effect(self._new_id(name), name, heal=heal, stopped_by=stopped_by))
        self.traits.append(self.effects[-1].id)
        self._used[action.entry] = {"heal"}

    def _multiattack(self, action: Action, actions: Sequence[Action]) -> list[Action]:
        """List the attacks of a multiattack.

        An attack that could not be converted is left out, and not taken for another.
        """
        usable = list(self._blows)
        others = [one for one in actions if one.to_hit is not None and one not in self._blows]
        blows = multiattack.blows(action, usable + others, actions)
        if None in blows and len(usable) > 1:
            self._remarks.approximated(_("Where Multiattack names no attack, the main one is made"))
        return [blow or usable[0] for blow in blows if blow not in others]

    def _routines(self, actions: Sequence[Action]) -> Iterator[tuple[Action, list[Action]]]:
        """Yields each action that is made of attacks, with those attacks."""
        attacks = list(self._blows)
        for action in actions if attacks else ():
            if multiattack.is_multiattack(action):
                if len(blows := self._multiattack(action, actions)) > 1:
                    yield action, blows
            elif action.times > 1 and action in self._blows:
                yield action, [action] * min(action.times, MOST_ATTACKS + 1)
            elif action.is_extra and action.entry not in self._used:
                yield from ((action, [blow]) for blow in multiattack.one_blow(action, attacks))

    def _add_routines(self, actions: Sequence[Action]) -> None:
        for action, blows in self._routines(actions):
            most = self._remarks.held(_("The number of attacks"), len(blows), 1, MOST_ATTACKS)
            routine = tuple(self._blows[blow] for blow in blows[:most])
            unnamed = action in self._blows or not (action.entry.name or action.is_extra)
            name = _MULTIATTACK if unnamed else _name(action.entry)
            self.powers.append(
                Power(self._new_id(name), name, bonus=action.is_extra, routine=routine)
            )
            self._used.setdefault(action.entry, set()).add("count")

    def _report(self, actions: Sequence[Action]) -> None:
        surplus = (one.name.en for one in self.powers[LONGEST_LIST:])
        self._remarks.skipped(_("Powers past the first {most}", most=LONGEST_LIST), surplus)
        unused = []
        for action in actions:
            used = self._used.get(action.entry, ())
            figures = [text for role, text in action.figures if role not in used]
            if used and multiattack.is_multiattack(action):  # its bare numbers count the attacks
                figures = [text for text in figures if not text.isdigit()]
            if figures:
                unused.append(f"{action.entry.name}: {', '.join(figures)}".removeprefix(": "))
        self._remarks.skipped(_("Figures that were not used"), unused, "; ")
        left = (one.entry.name for one in actions if one.entry not in self._used)
        self._remarks.skipped(_("Only text on the GM's card"), filter(None, left))


def _unlike_a_fist(attack: Action) -> tuple[bool, ...]:
    """Rank an attack as the main one.

    The main attack is the first melee one that can be made every turn, or else the first.
    """
    ordinary = attack.entry.section in ("action", "trait") and not (attack.uses or attack.recharge)
    return attack.to_hit is None, not ordinary, attack.is_ranged
