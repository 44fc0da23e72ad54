"""Searching and heading a rulebook's articles, the same on a screen and on the command line."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from dungeons_tui.content.language import LANGUAGES, translator
from dungeons_tui.engine.memo import per_record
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


class _Searched(NamedTuple):
    exact: tuple[str, ...]
    names: str
    body: str


@per_record
def _searched(article: Article) -> _Searched:
    names = _folded((article.id, article.name))
    cells = (cell for row in article.table for cell in row)
    body = _folded((names, article.kind, *article.paragraphs, *cells, *article.rulings))
    return _Searched(tuple(map(fold, (article.id, article.name.en, article.name.ru))), names, body)


def index(articles: Iterable[Article]) -> None:
    """Do the slow part of the first search now: putting every article into both languages."""
    for article in articles:
        _searched(article)


def search(articles: Iterable[Article], query: str) -> list[Article]:
    """Articles with every word of the query, in either language. Matching names come first."""
    # Without a Russian word's ending, so that one form of it finds the others.
    words = [re.sub("(?<=[а-я]{3})[аеиоуыьюяй]+$", "", word) for word in fold(query).split()]
    if not words:
        return list(articles)
    whole = fold(query)
    found = [(article, _searched(article)) for article in articles]
    exact = [article for article, text in found if whole in text.exact]
    found = [(article, text) for article, text in found if whole not in text.exact]
    for word in dict.fromkeys(words):
        found = [(article, text) for article, text in found if word in text.body]
    found.sort(key=lambda pair: not all(word in pair[1].names for word in words))
    return exact + [article for article, _text in found]
