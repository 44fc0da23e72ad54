"""Searches and heads a rulebook's articles, the same on a screen and on the command line."""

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
    "find": _("Finds"),
    "region": _("Regions"),
    "event": _("Events"),
    "feat": _("Feats"),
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


class Index:
    """Holds articles ready to be searched. Making it is the slow part, so a screen keeps it."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self._articles = list(articles)
        self._texts = list(map(_searched, self._articles))

    def find(self, query: str) -> list[Article]:
        """Find the articles with every word of the query, in either language, names first."""
        whole, texts = fold(query), self._texts
        # Without a Russian word's ending, so that one form of it finds the others.
        words = {re.sub("(?<=[а-я]{3})[аеиоуыьюяй]+$", "", word) for word in whole.split()}
        if not words:
            return list(self._articles)
        exact = [at for at, text in enumerate(texts) if whole in text.exact]
        named = found = list(range(len(texts)))
        for word in words:
            found = [at for at in found if word in texts[at].body]
            named = [at for at in named if word in texts[at].names]
        return [self._articles[at] for at in dict.fromkeys((*exact, *named, *found))]


def search(articles: Iterable[Article], query: str) -> list[Article]:
    return Index(articles).find(query) if query.strip() else list(articles)
