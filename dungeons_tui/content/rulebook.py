"""Searching and heading a rulebook's articles, the same on a screen and on the command line."""

from __future__ import annotations

import re
from collections.abc import Iterable

from dungeons_tui.content.language import LANGUAGES, translator
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Text, _, fold, join, n_

KINDS: dict[str, Text] = {
    "rule": _("Rules"),
    "race": _("Races"),
    "class": _("Classes"),
    "spell": _("Spells"),
    "ability": _("Abilities"),
    "effect": _("Effects"),
    "recipe": _("Recipes"),
    "monster": _("Monsters"),
    "item": _("Items"),
    "faction": _("Factions"),
    "house-rule": _("House rules"),
}


def heading(article: Article) -> Text:
    price = "" if article.price is None else n_("{n} coin", "{n} coins", article.price)
    return join((article.name, price), " · ")


def ruling(text: Text) -> Text:
    return _("Ruling: {text}", text=text)


def _folded(texts: Iterable[Text]) -> str:
    text = join(texts, " ")
    return fold(" ".join(translator(language)(text) for language in LANGUAGES))


def search(articles: Iterable[Article], query: str) -> list[Article]:
    """Articles with every word of the query, in either language. Matching names come first."""
    # Without a Russian word's ending, so that one form of it finds the others.
    words = [re.sub("(?<=[а-я]{3})[аеиоуыьюяй]+$", "", word) for word in fold(query).split()]
    if not words:
        return list(articles)
    ranked: list[tuple[int, Article]] = []
    for article in articles:
        names = _folded((article.id, article.name))
        cells = (cell for row in article.table for cell in row)
        body = _folded((names, article.kind, *article.paragraphs, *cells, *article.rulings))
        if fold(query) in map(fold, (article.id, article.name.en, article.name.ru)):
            ranked.append((0, article))
        elif all(word in body for word in words):
            ranked.append((1 if all(word in names for word in words) else 2, article))
    return [article for _rank, article in sorted(ranked, key=lambda pair: pair[0])]
