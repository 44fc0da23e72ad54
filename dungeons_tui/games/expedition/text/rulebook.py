"""Makes the rulebook from the same records that the rules read."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, reduce

from dungeons_tui.content.feats import feat_articles
from dungeons_tui.content.records import Rule
from dungeons_tui.content.rule_blanks import Blanks
from dungeons_tui.engine.copying import evolve
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Text, _, join
from dungeons_tui.games.expedition.model.content import Content, Faction, Row, Source, Table, Ware
from dungeons_tui.games.expedition.rules.twists import HOUSE_RULE
from dungeons_tui.games.expedition.text import describe, twists


def _either(first: Text, second: Text) -> Text:
    return _("{first} or {second}", first=first, second=second)


def ware_effect(content: Content, ware: Ware) -> Text:
    effects = list(describe.effect_list(content, ware.effects))
    if not effects:
        return ware.about
    if ware.kind == "consumable":
        return _("One use: {effects}.", effects=reduce(_either, effects))
    if ware.only_for:
        user = content.classes[ware.only_for].name
        return _("{hero_class} only: {effects}.", hero_class=user, effects=join(effects))
    return _("For good: {effects}.", effects=join(effects))


def source_article(content: Content, kind: str, source: Source) -> Article:
    effects = tuple(describe.effect_list(content, source.effects))
    summary = join(effects, "; ") if effects else _("no bonuses and no penalties")
    return Article(kind, source.id, source.name, (summary, source.about))


def ware_article(content: Content, ware: Ware) -> Article:
    effect = ware_effect(content, ware)
    paragraphs = (effect,) if effect is ware.about else (effect, ware.about)
    return Article("item", ware.id, ware.name, paragraphs, price=ware.price)


@lru_cache(maxsize=4)
def _blanks(content: Content) -> Blanks:
    mage = content.classes["mage"].effects.spells
    race = next(kin for kin in content.kin if kin.id == "outsiders").effects.spells
    # A magical race's spells are named only if they differ from a Mage's.
    return Blanks(
        content, {"both_spells": mage + race, "other_race_spells": -1 if race == mage else race}
    )


def rule_article(content: Content, kind: str, rule: Rule) -> Article:
    rule = _blanks(content).rule(rule)
    rows = tuple(row for table in rule.tables for row in _rows(content, content.tables[table]))
    return Article(kind, rule.id, rule.name, rule.text, rows, rule.rulings)


def row_about(content: Content, row: Row) -> Text:
    return _blanks(content).text(row.about)


def _results(content: Content, table: Table) -> Iterator[tuple[str, Row, Text]]:
    """Give each row of a table with the totals that lead to it, and with what it brings."""
    start = 1
    for row in table.rows:
        amount = describe.amount(row.die, row.times) if row.die else ""
        about = join((row_about(content, row), amount), " ")
        yield f"{start}–{row.upto}", row, about
        start = row.upto + 1


def rows_in_brief(content: Content, table: Table) -> Text:
    results = (join((totals, about), ": ") for totals, _row, about in _results(content, table))
    return join((join(results, "; "), "."), "")


def _rows(content: Content, table: Table) -> Iterator[tuple[Text, Text]]:
    yield "", table.name
    for totals, row, about in _results(content, table):
        yield totals, join((row.name, about), ": ")


def _faction_article(content: Content, face: int, faction: Faction) -> Article:
    paragraphs = (
        _("Rolled on a {face}. The faction changes the story, not the numbers.", face=face),
        _("Minions: {names}.", names=join(minions.name for minions in faction.minions)),
        _("Bosses: {names}.", names=join(boss.name for boss in faction.bosses)),
    )
    twisted = [
        join((foe.name, twists.in_full(twist)), " — ")
        for foe in (faction, *faction.bosses)
        for twist in content.twists_of(foe.id)
    ]
    ours = [_("These twists are ours, and apply only with the house rule “Jobs and twists”:")]
    return Article(
        "faction", faction.id, faction.name, (*paragraphs, *ours[: len(twisted)], *twisted)
    )


def _house_rule_article(content: Content, rule: Rule) -> Article:
    article = rule_article(content, "house-rule", rule)
    if rule.id != HOUSE_RULE:
        return article
    jobs = sorted(content.job, key=lambda job: job.risk)
    told = (join((twists.in_full(job), " (", twists.terms(job), ")"), "") for job in jobs)
    return evolve(article, paragraphs=(*article.paragraphs, *told))


def articles(content: Content) -> list[Article]:
    return [
        *(rule_article(content, "rule", rule) for rule in content.rule),
        *(source_article(content, "race", race) for race in content.races.values()),
        *(source_article(content, "class", hero_class) for hero_class in content.hero_class),
        *(ware_article(content, ware) for ware in content.ware),
        *(_faction_article(content, face, one) for face, one in enumerate(content.faction, 1)),
        *feat_articles(content.feat),
        *(_house_rule_article(content, rule) for rule in content.house_rule),
    ]
