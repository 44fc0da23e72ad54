"""Defines the one grammar of attacks and other actions, in English and Russian, for every format.

Each number or roll of dice in a text is given one role by the words beside it. So a save's
difficulty cannot be taken for damage, and whatever has no role can be reported.
"""

from __future__ import annotations

import re
from bisect import bisect
from functools import lru_cache
from sys import maxsize

from dungeons_tui.importers.monsters import values
from dungeons_tui.importers.monsters.statblock import (
    Action,
    Area,
    Condition,
    Entry,
    Figure,
    Part,
    Role,
    Save,
    Shape,
)
from dungeons_tui.importers.monsters.values import FEET_A_METRE, FEET_A_SQUARE, SHORT_TYPES, TYPE

_USUAL_RANGE = 30  # feet, for a ranged attack that names none
_MOST_FIGURES = 100  # in one action; real ones have up to about twenty
_NEAR = 48  # how many characters beside a figure can tell its role
_FAR = 400  # and how many can be of its sentence

_DIE = r"\d{0,3}[dкд]\d{1,3}"
_ROLL = rf"{_DIE}(?: ?[+-] ?\d{{1,3}}(?![\ddкд]| ?\({_DIE}| to hit| к поп)){{0,3}}"
_FIGURE = re.compile(
    r"(?=[\ddкд])(?:(?<!\w)|(?<=\d[xх])|(?<=\b[xх])|(?<=\bdc)|(?<=\bсл))(?:"
    rf"(?P<average>\d{{1,4}}) ?[(\[] ?{_DIE}[^()\[\]]{{0,24}}[)\]]"
    rf"|(?P<dice>{_ROLL})(?: ?\(\d{{1,4}}\))?"
    r"|(?P<number>\d{1,9}(?:[.,]\d{1,3}(?![\ddкд]))?)(?P<second>[/-]\d{1,4}(?![\ddкд]))?)"
)
_DIGIT = re.compile(r"\d")
_STOP = re.compile(r"[.!?](?<!\bft\.)(?<!\bфт\.)(?= |$)")

# What stands before a figure.
_SIGN = re.compile(r"(?:\+ ?|(?<!\w)-|(?<=: )- )$")
_BEFORE = re.compile(
    r"\b(?:(?P<escape>escape dc|сл (?:высвобождения|освобождения|выхода))"
    r"|(?P<save>dc|сл|сложност\w+)|(?P<recharge>recharges?(?: on)?(?: a)?|перезарядка)"
    r"|(?P<reach>reach|досягаемост\w+)|(?P<range>ranged?|дистанци\w+|дальност\w+)"
    r"|(?P<within>within|в пределах)|(?P<radius>radius(?: of)?|радиус\w*)"
    r"|(?P<to_hit>to hit|attack(?: roll| bonus)?|atk|атак[аи](?: [а-я]+){0,5})"
    r"|(?P<hit>hit|damage|dmg|попадани[еи]|урон)"
    r"|(?P<heal>regains?|heals?(?: for)?|regenerat\w+|восстанавлива\w+|регенерация)"
    r"|(?P<times>[x×х]))[:= ]{0,3}(?:[+-] ?)?\(?$"
)
_RUSSIAN_TYPE = re.compile(
    rf"\b(?:({TYPE}) урон\w{{0,2}}|урон\w{{0,2}} (?:от )?({TYPE})(?: \w+)?):? \(?$"
)
_TYPE_BEFORE = re.compile(rf"\b({TYPE})(?: damage)?:? \(?$")
_JOINED = re.compile(
    r"[ ,;)]*(?:(?:plus|and|\+|&|плюс|и|а также) )*\+?(?:(?:the target|it|цель) )?"
    r"(?:(?:takes|получает) )?(?:an? )?(?:(?:extra|additional|еще|дополнительн\w+) )?\(?"
)
_INSTEAD = re.compile(r"\b(?:or|или|либо) \(?$")

# What stands after one.
_AFTER = re.compile(
    r"(?P<to_hit> ?(?:to hit|to attack|hit\b(?! points?| dice|:)|к попаданию|к атаке"
    r"|на попадание))"
    r"|(?P<feet>[ -]?(?:ft\b|feet|foot|['’]|фт\b|фут\w*))|(?P<metres>[ -]?(?:m\b|met[er]{2}s?"
    r"|м\b|метр\w*))|(?P<uses> ?(?:/ ?|per |в )(?:day|день|(?:short |long )?rest))"
    r"|(?P<time>\)? (?:rounds?|turns?|minutes?|hours?|days?|раунд|минут|час|дн|день)[а-я]*)"
    r"|(?P<hp>\)? (?:hit points?|hp\b|хит\w*))|(?P<target> (?:target|creature|цел|существ))"
    r"|(?P<times> ?[x×х](?![^\W\d]))|(?P<threshold>(?: \w+)? damage or (?:more|less))"
)
_TYPE_AFTER = re.compile(
    r"\)? ?\(?(?:(?:points? of|magical|extra|additional|ед\.|единиц\w?) )?(?:"
    rf"(?:урона? (?:от )?|damage \()?(?P<type>{TYPE})\b(?:,? (?:or|или) (?:{TYPE})\b)?"
    r"(?: энерги\w+| полем)?(?: damage| dmg| урона?\b)?|(?:(?P<odd>[^\W\d]+) )?(?:damage|dmg|урона)"
    r")"
)
_SHORT_TYPE_AFTER = re.compile(rf"\)? ?({'|'.join(SHORT_TYPES)})\b(?![-/'’])")
_ONLY_IF = re.compile(r"[ )]*\(?(?:if|when|while|against|on a crit|to an? )|,? (?:если|против)")
_SAVE_AFTER = re.compile(r" ?[(,] ?(?:\w+ ){0,2}(?:dc|сл) ?\d")
_THEN_A_FIGURE = re.compile(r"[:,;( ]+[\ddк]")
_COUNTED = re.compile(rf" [^\W\d]+(?: [^\W\d]+)?[:, (]+(?:\+\d|{_DIE}|\d+ \({_DIE})")
_SHAPES: dict[Shape, str] = {
    "cone": "cone|конус",
    "line": "line|лини",
    "sphere": "radius|sphere|cylinder|радиус|сфер|цилиндр",
    "cube": "cube|square|куб|квадрат",
    "around": "emanation|aura|эманаци|аур",
}
_SHAPE = values.any_of(_SHAPES)
_SHAPE_AFTER = re.compile(rf"\.?[ -](?:long,? (?:\d+-foot-? ?wide )?)?(?:{_SHAPE})")
_SHAPE_BEFORE = re.compile(rf"\b(?:{_SHAPE})\w*,? (?:of \w+ )?(?:that is |of |длиной |в )?\(?$")

# What a sentence says as a whole.
_EVERYONE = re.compile(r"\b(?:(?:each|every|all|any) (?!of\b)|every(?:one|body)|все\b|кажд)")
_EACH_TURN = re.compile(
    r"(?:start|end|beginning) of each|(?:each|every|per) (?:turn|round)|ongoing"
    r"|(?:начале|конце) каждого|каждый (?:ход|раунд)"
)
_FAILURE = re.compile(r"\bfail|провал|неудач")
_HALF = re.compile(  # of the damage, and not of a speed
    r"\bhalf(?! (?:of )?(?:its|their|his|her) )|(?<!speed is )\bhalve"
    r"|половин(?![а-я]* (?:своей )?скор)|вдвое"
)
_CHECK = re.compile(r"(?: \w+)?(?: \([\w ]+\))? check")
_CONDITIONS: dict[Condition, str] = {
    "prone": "prone|falls over|сбит|ничком|падает|упад[её]т|опрокин",
    "stunned": "stunned|paraly[sz]ed|petrified|unconscious|incapacitated|парализ|ошеломл|окамен",
    "restrained": "restrained|grappled|опутан|схвачен",
    "frightened": "frightened|испуган|напуган",
    "poisoned": "poisoned|отравлен",
    "blind": "blinded|ослеп",
}
_CONDITION = re.compile(rf"\b(?:{values.any_of(_CONDITIONS)})")
_UNLESS = re.compile(r"\w,? (?:unless|if it fails|если (?:не преуспе|провал))")
_RANGED = re.compile(r"\b(?:ranged|дальноб|дальнем)")
_MELEE = re.compile(r"\b(?:melee|рукопаш|ближнем)")
_AFTER_A_REST = re.compile(r"recharges? after|перезаря\w+ после")


@lru_cache(maxsize=1024)  # the same few phrases lead up to most figures
def _word_before(lead: str) -> re.Match[str] | None:
    return _BEFORE.search(lead)


def _kind(found: re.Match[str] | None) -> str:
    return (found and found.lastgroup) or ""


class _Reader:
    """Reads one text from left to right, a figure at a time."""

    def __init__(self, source: str, entry: Entry) -> None:
        said = values.normalized(source)
        self._text = text = said.lower().replace("ё", "е")
        self._said = said if len(said) == len(text) else text
        self._entry = entry
        self.to_hit: int | None = None
        self.reach = self.range = 0.0
        self.count, self.recharge, self.uses, self.heal = 1, 0, 0, 0
        self.area: Area | None = None
        self.figures: list[Figure] = []
        self._parts: dict[Role, list[Part]] = {"damage": [], "save_damage": [], "ongoing": []}
        self._difficulty = self._save_at = self._hit_at = -1
        self._bare_bonus = self._after_alternative = False
        self._group: Role = "other"  # of the last damage, which “plus …” adds to
        self._damage_end = self._end = 0
        self._stops: list[int] = []
        while found := _FIGURE.search(text, self._end):
            if len(self.figures) >= _MOST_FIGURES:
                self.figures.append(Figure("other", "…"))
                break
            signed = text.endswith("+", 0, found.start())
            if found["average"] and signed and self.to_hit is None and not self._damage_end:
                # In “+5 (1d6)” the number is a bonus to hit, and not the dice's average.
                found = _FIGURE.match(text, found.start(), found.end("average")) or found
            self._read(found)

    def _sentence(self, at: int) -> tuple[int, int]:
        if not self._stops:
            self._stops = [0, *(stop.end() for stop in _STOP.finditer(self._text)), maxsize]
        index = bisect(self._stops, at)
        return max(self._stops[index - 1], at - _FAR), min(self._stops[index], at + _FAR)

    def _read(self, found: re.Match[str]) -> None:
        text, (start, end) = self._text, found.span()
        lead = text[max(self._end, start - _NEAR) : start]
        behind, ahead = _word_before(lead), _AFTER.match(text, end)
        before, after = _kind(behind), _kind(ahead)
        self._end = ahead.end() if ahead else end
        role: Role | None
        if after in ("feet", "metres") and found["number"]:
            feet = float(found["number"].replace(",", "."))
            role = self._distance(feet * (FEET_A_METRE if after == "metres" else 1), before, lead)
        elif after == "hp" or before == "heal":
            role = self._healing(found, before)
        elif after in ("time", "threshold", "feet", "metres"):
            role = "other"
        elif (number := found["number"]) and number.isdigit():
            role = self._whole_number(found, int(number), before, after, lead)
        else:
            role = "other" if number else self._damage(found, before, lead)
        if behind and before in ("save", "escape"):
            start -= len(behind[0])
        elif lead.endswith("+") and role != "damage":
            start -= 1
        if role:
            self.figures.append(Figure(role, self._said[start : self._end].strip()))

    def _healing(self, found: re.Match[str], before: str) -> Role | None:
        if before == "heal" and not self.heal:
            self.heal = _amount(found)
            return "heal"
        return None if found[0] in ("0", "1") else "other"  # “drops to 0 hit points”

    def _whole_number(
        self, found: re.Match[str], number: int, before: str, after: str, lead: str
    ) -> Role | None:
        if before == "save" and self._save_at < 0 and not _CHECK.match(self._text, found.end()):
            self._difficulty, self._save_at = number, found.start()
            return "save"
        if before in ("save", "escape"):
            return "other"
        if before == "recharge" and 1 <= number <= 6:
            self.recharge = number
            return "limit"
        if after == "uses":
            self.uses = number
            return "limit"
        if before in ("reach", "range") and not _SIGN.search(lead):
            return self._distance(number, before, lead)
        if after == "target":
            return None if number == 1 else "other"
        if second := found["second"]:  # “30/120” in an attack is its normal and long range
            is_range = second[0] == "/" and FEET_A_SQUARE < number < int(second[1:])
            if is_range and self.to_hit is not None and not self.range:
                self.range = number
                return "distance"
            return "other"
        if role := self._bonus(found, number, "to_hit" in (before, after), after, lead):
            return role
        counted = not self._damage_end and _COUNTED.match(self._text, found.end())
        times = "times" in (before, after) or lead.endswith("×")
        if times or (counted and not _TYPE_AFTER.match(self._text, found.end())):
            self.count = number
            return "count"
        return self._damage(found, before, lead)

    def _bonus(
        self, found: re.Match[str], number: int, named: bool, after: str, lead: str
    ) -> Role | None:
        """Recognise a bonus to hit.

        A bonus to hit is called one, or is the signed number in “Bite +4, 1d6”.
        """
        sign = _SIGN.search(lead)
        if after != "to_hit" and (not sign or _TYPE_AFTER.match(self._text, found.end())):
            return None
        early = found.start() < _NEAR and not self._damage_end
        if self._entry.section == "trait":  # where “+1” is more often a bonus to something else
            early = early and bool(_THEN_A_FIGURE.match(self._text, found.end()))
        if not (named or early) or (self.to_hit is not None and not (named and self._bare_bonus)):
            return "other"
        self.to_hit = -number if sign and "-" in sign[0] else number
        self._bare_bonus = not named
        return "to_hit"

    def _distance(self, feet: float, before: str, lead: str) -> Role | None:
        text, end = self._text, self._end
        if text.startswith((" wide", "-wide", ". wide", "wide"), end) or "ширин" in lead:
            return None
        shaped = _SHAPE_AFTER.match(text, end) or _SHAPE_BEFORE.search(lead)
        shape = next((one for one in _SHAPES if one == _kind(shaped)), None)
        if self.area is None and self.to_hit is None and (shape or before == "radius"):
            self.area = Area(shape or "sphere", feet)
            self._end = shaped.end() if shaped and shaped.string is text else end
            return "area"
        if before == "within" and self.to_hit is None and not self.range:
            start, _stop = self._sentence(end - 1)
            if self.area is None and _EVERYONE.search(text, start, end):
                self.area = Area("around", feet)
                return "area"
            self.range = feet
        elif self._damage_end and before not in ("reach", "range"):
            return "other"
        elif before == "range" or (before != "reach" and self._is_shot(feet)):
            if self.range:
                return "other"
            self.range = feet
        elif not self.reach and (before == "reach" or self.to_hit is not None):
            self.reach = feet
        else:
            return "other"
        return "distance"

    def _is_shot(self, feet: float) -> bool:
        """Tells what a distance with no word before it means, as in “+4 to hit, 80 ft”."""
        if self.to_hit is None or (_MELEE.search(self._text, 0, self._end) and not self.reach):
            return False
        return feet > 4 * FEET_A_SQUARE or bool(_RANGED.search(self._text, 0, self._end))

    def _damage(self, found: re.Match[str], before: str, lead: str) -> Role:
        text, (start, end) = self._text, found.span()
        behind, ahead = _RUSSIAN_TYPE.search(lead), _TYPE_AFTER.match(text, end)
        if behind is None and ahead is None and not found["number"]:
            behind = _TYPE_BEFORE.search(lead)
        word = ""
        if behind:
            word, start = behind[behind.lastindex or 0], start - len(behind[0])
        elif ahead:
            word, self._end = ahead["type"] or ahead["odd"] or "", ahead.end()
        elif not found["number"] and (short := _SHORT_TYPE_AFTER.match(text, end)):
            ahead, word, self._end = short, SHORT_TYPES[short[1]], short.end()
        joined = bool(self._damage_end and _JOINED.fullmatch(text, self._damage_end, start))
        if not (behind or ahead or self._is_untyped_damage(found, before, joined)):
            return "other"
        role = self._damage_role(start, word, joined)
        self._damage_end = self._end
        if role != "other":
            self._hit_at = start if self._hit_at < 0 else self._hit_at
            self._parts[role].append(Part(_amount(found), word))
        return role

    def _is_untyped_damage(self, found: re.Match[str], before: str, joined: bool) -> bool:
        alone = not self._text[found.end() :].lstrip(" ")[:1].isalpha()
        if found["number"]:
            return alone and not self._damage_end and (before == "hit" or found.start() == 0)
        if self._damage_end:
            return joined
        is_attack = self.to_hit is not None or before == "hit" or found.start() == 0
        return is_attack or (alone and found.start() < _NEAR and found[0][0].isdigit())

    def _damage_role(self, start: int, word: str, joined: bool) -> Role:
        text, (first, last) = self._text, self._sentence(start)
        instead = self._damage_end > first and _INSTEAD.search(text, self._damage_end, start)
        if instead or (self._damage_end and _ONLY_IF.match(text, self._end)):
            self._after_alternative = True
            return "other"
        following = _FIGURE.search(text, self._end, last)
        clause = text[max(first, self._damage_end) : following.start() if following else last]
        resumed = self._after_alternative and self._damage_end > first and "plus" in clause[:99]
        if _EACH_TURN.search(clause):
            self._group = "other" if self._parts["ongoing"] else "ongoing"
        elif joined or resumed:
            types = (part.type for part in self._parts.get(self._group, ()))
            if self._after_alternative and word in types:
                return "other"
            if self._save_at < 0 and _SAVE_AFTER.match(text, self._end):
                halved = _HALF.search(text, self._end, last) and self.to_hit is not None
                self._group = "save_damage" if halved else self._group
        elif self._save_at >= 0:
            near = self._save_at >= first or _FAILURE.search(text, first, last)
            self._group = "save_damage" if near and not self._parts["save_damage"] else "other"
        elif self._damage_end:
            self._group = "other"
        else:
            self._group = "damage"
        return self._group

    def _typed(self, role: Role) -> tuple[Part, ...]:
        """Give each part of the damage a type.

        A part with no type has the entry's, or the next part's, as in “2d6 + 1d4 fire”.
        """
        parts, word = [], ""
        for part in reversed(self._parts[role]):
            word = part.type or self._entry.damage_type or word
            parts.append(Part(part.amount, word))
        return tuple(reversed(parts))

    def _condition(self) -> Condition | None:
        """Find the condition that a hit or a failed save brings at once, and not any later one."""
        text, at = self._text, self._save_at if self._save_at >= 0 else self._hit_at
        if at < 0:
            return None
        first, last = self._sentence(at)
        if self._save_at >= 0 and _UNLESS.search(text, first, at):  # “falls prone unless it…”
            at = first
        elif re.match(" (?:failure|on a fail|провал|при провале)", text[last : last + 16]):
            at, last = self._sentence(last + 1)
        said = _kind(_CONDITION.search(text, at, last))
        return next((one for one in _CONDITIONS if one == said), None)

    def action(self) -> Action:
        text, entry = self._text, self._entry
        damage, failed, save = self._typed("damage"), self._typed("save_damage"), None
        figures = self.figures
        if self._bare_bonus and not damage:
            self.to_hit = None
            figures = [
                Figure("other", one.text) if one.role == "to_hit" else one for one in figures
            ]
        is_blow = self._save_at < 0 or (0 <= self._hit_at < self._save_at and not self.area)
        to_hit = entry.to_hit if self.to_hit is None and is_blow else self.to_hit
        if self._save_at >= 0:
            half = bool(_HALF.search(text, max(0, self._save_at - _NEAR)))
            if to_hit is None and not failed and (half or self.area):  # “8d6 fire, DC 15 for half”
                damage, failed = (), damage
            save = Save(self._difficulty, half, failed)
        if not (self.reach or self.range) and _RANGED.search(text, 0, _NEAR):
            self.range = 0 if _MELEE.search(text, 0, _NEAR) else _USUAL_RANGE
        return Action(
            entry,
            to_hit,
            self.reach,
            self.range,
            self.count,
            damage,
            save,
            self._typed("ongoing"),
            self._condition(),
            self.area,
            self.recharge,
            self.uses,
            self.heal,
            tuple(figures),
        )


def _amount(found: re.Match[str]) -> int:
    if found["dice"]:
        return values.average(found["dice"])
    return int(float((found["average"] or found["number"]).replace(",", ".")))


@lru_cache(maxsize=4096)  # creatures share many traits, word for word
def read_action(entry: Entry) -> Action:
    """Reads what an entry does. Its text comes first, since some files' other fields are wrong."""
    has_figures = _DIGIT.search(entry.text)  # most traits have none
    action = _Reader(entry.text, entry).action() if has_figures else Action(entry)
    if entry.formula and not (action.damage or action.save or action.ongoing or action.heal):
        structured = _Reader(entry.formula, entry).action()
        action = structured._replace(
            to_hit=structured.to_hit if action.to_hit is None else action.to_hit,
            reach=action.reach or structured.reach,
            range=action.range or structured.range,
            figures=action.figures + structured.figures,
        )
    if _DIGIT.search(entry.name):
        title = _Reader(entry.name, entry)
        action = action._replace(
            reach=action.reach or title.reach,
            range=title.range if title.range and not action.reach else action.range,
            area=action.area or title.area,
            recharge=title.recharge or action.recharge,
            uses=title.uses or action.uses,
            times=max(title.count, action.times),
        )
    elif _AFTER_A_REST.search(entry.name.lower()):
        action = action._replace(uses=1)
    return action
