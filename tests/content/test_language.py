import pytest

from dungeons_tui.content.language import system_language, translator
from dungeons_tui.content.rulebook import search
from dungeons_tui.engine.reports import Article
from dungeons_tui.engine.text import Localized, _, join, n_

say = translator("en")


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "ru:en"}, "ru"),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == language


def test_texts_nest_and_count():
    coins = [n_("{n} coin", "{n} coins", n) for n in (1, 2)]
    assert say(_("{a}: {b}", a=Localized("Elf", "Эльф"), b=join(coins))) == "Elf: 1 coin, 2 coins"


@pytest.mark.parametrize(("cause", "end"), [("no", "no."), ("No.", "No."), ("No?", "No?")])
def test_a_cause_ends_with_one_stop(cause, end):
    assert say(_("Damaged: {cause}.", cause=cause)) == f"Damaged: {end}"


def test_what_was_typed_is_neither_a_template_nor_a_control_code():
    assert say(_("Hello, {name}", name="{name}\x1b[2J\n")) == "Hello, {name}[2J "


def test_search_puts_an_exact_name_first_then_names_then_texts():
    book = [
        Article("rule", "light", Localized("Light"), ("A torch helps.",)),
        Article("item", "holder", Localized("Torch holder"), ()),
        Article("item", "torch", Localized("Torch", "Факел"), ()),
        Article("item", "rope", Localized("Rope", "Верёвка"), ()),
    ]

    def found(query):
        return [article.id for article in search(book, query)]

    assert found("TORCH") == ["torch", "holder", "light"]
    assert found("helps torch") == ["light"]
    assert found("веревка") == ["rope"]
    assert search(book, " ") == book
