"""These functions make heroes and NPCs, and raise a hero's level."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.genders import split_gender
from dungeons_tui.engine.grammar import look_up
from dungeons_tui.engine.refusals import name_refusal
from dungeons_tui.engine.text import Localized, Text, _, tidy_text
from dungeons_tui.games.dmd.map.fog import report
from dungeons_tui.games.dmd.model.adventure import Placed
from dungeons_tui.games.dmd.model.compendium import NO_TEXT, Compendium
from dungeons_tui.games.dmd.model.enums import LANGUAGES, MAX_STAT, STATS
from dungeons_tui.games.dmd.model.world import Counter, Creature, Play
from dungeons_tui.games.dmd.text.events import Note

_LANGUAGES = {str(key): name for key, name in LANGUAGES.items()}


def spec_parts(book: Compendium, spec: str) -> tuple[str, ...]:
    """Splits `Name:calling[:str,dex,int,cha[:language]]` into a name and six options."""
    name, colon, rest = spec.partition(":")
    if not colon:
        raise InvalidError(
            _("“{spec}” is not a hero. Write: Name:calling[:str,dex,int,cha[:language]]", spec=spec)
        )
    words = rest.split(":")
    # A name may hold colons, so the calling is found from the end.
    at = next((n for n in (-1, -2, -3) if -n <= len(words) and words[n] in book.callings), 0)
    name, (word, *more) = ":".join((name, *words[:at])), words[at:]
    names = {key: one.name for key, one in book.callings.items()}
    calling = book.callings[look_up(word.strip(), names, _("Calling"))]
    scores = more[0].replace(",", " ").split() if more else []
    scores = scores or [str(calling.stats[stat]) for stat in STATS]
    language = look_up(":".join(more[1:] or [calling.language]), _LANGUAGES, _("Language"))
    return (tidy_text(name), calling.id, *scores, language)


def spec_of(parts: Sequence[str]) -> str:
    name, calling, *scores, language = parts
    return ":".join((name, calling, ",".join(scores), language))


def points_left(book: Compendium, scores: Iterable[str]) -> int:
    numbers = book.numbers
    return numbers.points - sum(numbers.score_costs[int(s) - numbers.lowest_score] for s in scores)


def buyable(book: Compendium) -> list[str]:
    lowest = book.numbers.lowest_score
    return [str(score) for score in range(lowest, lowest + len(book.numbers.score_costs))]


def scores_refusal(book: Compendium, scores: Sequence[str]) -> Text | None:
    allowed = buyable(book)
    if len(scores) != len(STATS) or not set(scores) <= set(allowed):
        return _(
            "A new hero has four scores, each from {least} to {most}.",
            least=allowed[0],
            most=allowed[-1],
        )
    if (left := points_left(book, scores)) < 0:
        return _("These scores cost too many points: {over} over the limit.", over=-left)
    return None


def equipped(book: Compendium, one: Creature, kit: Iterable[str]) -> Creature:
    """Gives a creature its kit: the first weapon in hand, and armour in each free slot."""
    for item in (book.items[key] for key in kit):
        if item.kind == "weapon" and not one.hand:
            one = evolve(one, hand=item.id)
        elif item.kind == "armour" and all(book.items[k].slot != item.slot for k in one.worn):
            one = evolve(one, worn=(*one.worn, item.id))
        else:
            one = evolve(one, pack=(*one.pack, item.id))
    return one


def with_powers(book: Compendium, one: Creature, powers: Iterable[str]) -> Creature:
    for power in (book.powers[key] for key in powers):
        if power.id not in one.powers:
            others = tuple(counter for counter in one.counters if counter.name != power.id)
            counter = (Counter(power.id, power.uses, power.uses),) if power.uses else ()
            one = evolve(one, powers=(*one.powers, power.id), counters=others + counter)
    return one


def with_language(one: Creature, language: str) -> Creature:
    known = (key for key in LANGUAGES if key in (*one.languages, language))
    return evolve(one, languages=tuple(known))


def top_level(book: Compendium, one: Creature) -> int:
    return len(book.callings[one.kind].level)


def open_choices(book: Compendium, one: Creature) -> dict[int, list[str]]:
    """Returns the options that are still open to a hero, for each level that it has reached."""
    levels = book.callings[one.kind].level[: one.level] if one.hero else ()
    choices = {
        number: [key for key in level.choice if key not in (*one.powers, *one.traits)]
        for number, level in enumerate(levels, 1)
        if number not in one.chosen
    }
    return {number: options for number, options in choices.items() if options}


def promoted(book: Compendium, one: Creature) -> Creature:
    gain = book.callings[one.kind].level[one.level]
    risen = evolve(
        one,
        level=one.level + 1,
        hp=one.hp + gain.hp if one.hp or not one.level else 0,
        max_hp=one.max_hp + gain.hp,
        mana=one.mana + gain.mana,
        max_mana=one.max_mana + gain.mana,
        defence=one.defence + gain.defence,
        speed=one.speed + gain.speed,
        attack=one.attack + gain.attack,
        stats={s: min(MAX_STAT, one.score(s) + gain.stats.get(s, 0)) for s in STATS},
        traits=tuple(dict.fromkeys((*one.traits, *gain.traits))),
    )
    return with_powers(book, risen, gain.powers)


def new_hero(book: Compendium, spec: str, who: int, taken: Iterable[str], level: int) -> Creature:
    name, key, *scores, language = spec_parts(book, spec)
    name, gender = split_gender(name)
    refusal = name_refusal(name, taken) or scores_refusal(book, scores)
    if refusal or name.startswith("#"):
        raise InvalidError(refusal or _("A name cannot begin with #."))
    calling = book.callings[key]
    hero = Creature(
        who,
        Localized(name),
        hp=0,
        max_hp=0,
        defence=0,
        kind=key,
        hero=True,
        level=0,
        speed=0,
        stats=dict(zip(STATS, map(int, scores), strict=True)),
        languages=("common",),
        coins=calling.coins,
        gender=gender,
    )
    while hero.level < min(level, len(calling.level)):
        hero = promoted(book, hero)
    return equipped(book, with_language(hero, language), calling.kit)


def new_npc(book: Compendium, placed: Placed, who: int, place: str) -> Creature:
    kind = book.kinds[placed.kind]
    one = Creature(
        who,
        kind.name if placed.name == NO_TEXT else placed.name,
        kind.hp,
        kind.hp,
        kind.defence,
        kind.id,
        place=place,
        at=placed.at,
        side=placed.side,
        level=kind.level,
        speed=kind.speed,
        mana=kind.mana,
        max_mana=kind.mana,
        attack=kind.attack,
        stats=kind.stats,
        fist=kind.fist,
        affinities=kind.affinities,
        languages=kind.languages,
        traits=kind.traits,
        pack=placed.pack,
        coins=kind.coins + placed.coins,
        tag=placed.tag,
        about=placed.about,
        sells=placed.sells,
        bystander=placed.bystander,
        hidden=placed.hidden,
        nameless=placed.name == NO_TEXT,
    )
    return with_powers(book, equipped(book, one, kind.kit), kind.powers)


def promote(play: Play, who: int, level: int) -> None:
    book, one = play.content.book, play.world[who]
    while one.level < min(level, top_level(book, one)):
        before, one = one, promoted(book, one)
        play.world = play.world.put(one)
        report(play, Note("level", number=one.level), one)
        for key in (*one.powers, *one.traits):
            if key not in (*before.powers, *before.traits):
                report(play, Note("learns", book.name(key)), one)
        if options := open_choices(book, one).get(one.level):
            report(play, Note("may-learn", names=tuple(map(book.name, options))), one)
