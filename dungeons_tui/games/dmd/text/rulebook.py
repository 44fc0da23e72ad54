"""The rulebook is made from the same records that the rules read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby

from attrs import frozen

from dungeons_tui.content.loader import load_content
from dungeons_tui.content.records import Rule
from dungeons_tui.content.rule_blanks import Blanks
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Text, _, join, n_, signed
from dungeons_tui.games.dmd.model.compendium import (
    NO_TEXT,
    Calling,
    Compendium,
    Effect,
    Item,
    Kind,
    Level,
    Power,
    Recipe,
)
from dungeons_tui.games.dmd.model.enums import DAMAGE_TYPES, LANGUAGES
from dungeons_tui.games.dmd.text import describe

Rows = Iterator[tuple[Text, Text]]


@frozen
class _Rules:
    rule: tuple[Rule, ...]


def _table(book: Compendium, table: str) -> Rows:
    numbers = book.numbers
    if table == "bonus":
        yield "", _("Scores and their bonuses")
        for bonus, run in groupby(enumerate(numbers.bonus, 1), lambda pair: pair[1]):
            scores = [score for score, _bonus in run]
            yield join(dict.fromkeys((scores[0], scores[-1])), "–"), signed(bonus)
    if table == "costs":
        yield "", _("What a score costs, out of {points} points", points=numbers.points)
        yield from enumerate(numbers.score_costs, numbers.lowest_score)
    if table == "damage":
        yield "", _("Damage types")
        yield from enumerate(DAMAGE_TYPES.values(), 1)


def _blanks(book: Compendium) -> Blanks:
    bonuses = enumerate(book.numbers.bonus, 1)
    derived: dict[str, int] = {
        "top_level": book.top_level,
        "usual_bonuses": all(bonus == (score - 10) // 2 for score, bonus in bonuses),
    }
    return Blanks(book, derived)


def _rule_article(book: Compendium, rule: Rule) -> Article:
    rows = tuple(row for table in rule.tables for row in _table(book, table))
    return Article("rule", rule.id, rule.name, rule.text, rows, rule.rulings)


def _paragraphs(*texts: Text) -> tuple[Text, ...]:
    """Drops the empty texts, since an adventure's own entries may have no `about`."""
    return tuple(text for text in texts if text not in ("", NO_TEXT))


def _explained(book: Compendium, keys: Iterable[str]) -> Iterator[Text]:
    return (describe.explained(book, key) for key in keys if key)


def _level_row(book: Compendium, level: Level, gains: Iterable[Text]) -> Text:
    options = join(map(book.name, level.choice), " / ")
    return join((*gains, _("one of: {options}", options=options) if level.choice else ""), "; ")


def _levels(book: Compendium, calling: Calling) -> Rows:
    first, *later = calling.level
    start = (
        *describe.stat_line(book, first, ()),
        *describe.changes(attack=first.attack),
        describe.names(book, (*first.powers, *first.traits)),
    )
    yield "", _("By level, before gear")
    yield 1, _level_row(book, first, start)
    for number, level in enumerate(later, 2):
        yield number, _level_row(book, level, describe.gains(book, level))


def calling_article(book: Compendium, calling: Calling) -> Article:
    paragraphs = _paragraphs(
        calling.gist,
        calling.about,
        _(
            "Starts with {figures}. Kit: {kit}, {coins}.",
            figures=join(describe.stat_line(book, calling.level[0], calling.kit)),
            kit=describe.names(book, calling.kit),
            coins=describe.coins(calling.coins),
        ),
        _(
            "Suggested: {stats}; {language}.",
            stats=describe.scores(calling.stats),
            language=LANGUAGES[calling.language],
        ),
    )
    return Article("class", calling.id, calling.name, paragraphs, tuple(_levels(book, calling)))


def _learners(book: Compendium, key: str) -> Text:
    learners = [
        _("{calling}, level {level}", calling=calling.name, level=number)
        for calling in book.calling
        for number, level in enumerate(calling.level, 1)
        if key in (*level.powers, *level.traits, *level.choice)
    ]
    return _("Learnt by: {learners}.", learners=join(learners, "; ")) if learners else ""


def _power_article(book: Compendium, kind: str, power: Power) -> Article:
    paragraphs = _paragraphs(
        describe.power_summary(book, power),
        power.about,
        *_explained(book, [power.effect]),
        _("School: {school}.", school=power.school) if power.school != NO_TEXT else "",
        _learners(book, power.id),
    )
    return Article(kind, power.id, power.name, paragraphs)


def _effect_article(book: Compendium, effect: Effect) -> Article:
    summary = describe.effect_summary(book, effect)
    paragraphs = _paragraphs(summary, effect.about, _learners(book, effect.id))
    return Article("effect", effect.id, effect.name, paragraphs)


def item_article(book: Compendium, item: Item) -> Article:
    uses = [recipe.makes for recipe in book.recipe if item.id in recipe.needs]
    paragraphs = _paragraphs(
        describe.item_summary(book, item),
        item.about,
        *_explained(book, [book.powers[item.power].effect] if item.power else []),
        _("Goes into: {items}.", items=describe.names(book, uses)) if uses else "",
    )
    return Article("item", item.id, item.name, paragraphs, price=item.price or None)


def _recipe_article(book: Compendium, recipe: Recipe) -> Article:
    item = book.items[recipe.makes]
    summary = n_(
        "{n} is made from: {needs}",
        "{n} are made from: {needs}",
        recipe.count,
        needs=describe.names(book, recipe.needs),
    )
    paragraphs = _paragraphs(summary, item.about, describe.item_summary(book, item))
    return Article("recipe", item.id, item.name, paragraphs)


def _kind_article(book: Compendium, kind: Kind) -> Article:
    paragraphs: list[Text] = [join(describe.kind_facts(book, kind), "; "), kind.about]
    paragraphs += _explained(book, (*kind.powers, *kind.traits))
    for stage in kind.stage:
        paragraphs.append(describe.stage_summary(book, stage))
        paragraphs += _explained(book, (stage.trait, *stage.powers))
    if kind.kit or kind.coins:
        paragraphs.append(_("Carries: {loot}.", loot=describe.goods(book, kind.kit, kind.coins)))
    return Article("monster", kind.id, kind.name, _paragraphs(*paragraphs))


def articles(book: Compendium) -> list[Article]:
    # A power that only an item has is told in that item's article.
    known = {key for calling in book.calling for level in calling.level for key in level.powers}
    known |= {key for kind in book.creature for key in kind.powers}
    only_in_items = {item.power for item in book.item} - known
    abilities = (one for one in book.ability if one.id not in only_in_items)
    rules = map(_blanks(book).rule, load_content("dmd", ["rulebook"], _Rules).rule)
    return [
        *(_rule_article(book, rule) for rule in rules),
        *(calling_article(book, calling) for calling in book.calling),
        *(_power_article(book, "spell", spell) for spell in book.spell),
        *(_power_article(book, "ability", one) for one in abilities),
        *(_effect_article(book, effect) for effect in book.effect),
        *(item_article(book, item) for item in book.item),
        *(_recipe_article(book, recipe) for recipe in book.recipe),
        *(_kind_article(book, kind) for kind in book.creature),
    ]
