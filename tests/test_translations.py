import ast
import re
from string import Formatter

import attrs
import pytest

from dungeons_tui.cli import run
from dungeons_tui.cli.common import CLICK_MESSAGES
from dungeons_tui.content.language import BLANK, OTHERWISE, translator
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.expedition.text.describe import coins
from dungeons_tui.games.registry import GAMES, load_game
from scripts import translations


@pytest.fixture(scope="module")
def catalogues():
    return translations.current_catalogues()


def blanks(template):
    """The blanks that are filled. A word may agree with a value that the English does not show."""
    parsed = Formatter().parse(template)
    return {name for _text, name, asked, _conversion in parsed if name and "|" not in asked}


def test_every_message_is_translated_and_compiled(catalogues):
    assert list(translations.problems(catalogues)) == []
    stored = {path.stem: path.read_bytes() for path in translations.FOLDER.glob("*.mo")}
    due = {name: translations.compiled(catalogue) for name, catalogue in catalogues.items()}
    assert [name for name in stored | due if stored.get(name) != due.get(name)] == []


def test_the_catalogues_miss_no_call_in_the_source(catalogues):
    for path in (translations.ROOT / "dungeons_tui").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "n_"):
                assert any(node.args[0].value in one for one in catalogues.values()), path


def test_a_translation_has_the_blanks_of_its_message(catalogues):
    clicks = {message.template for message in CLICK_MESSAGES}
    for message in (message for one in catalogues.values() for message in list(one)[1:]):
        ids, forms = (
            (message.id, message.string)
            if message.pluralizable
            else ([message.id], [message.string])
        )
        if ids[0] not in clicks:
            for wording in (one for form in forms for one in form.split(OTHERWISE)):
                assert blanks(wording) == blanks(ids[0]), wording


def test_the_last_wording_of_a_translation_needs_no_case(catalogues):
    for message in (message for one in catalogues.values() for message in list(one)[1:]):
        for form in message.string if message.pluralizable else [message.string]:
            cases = {blank[2] for blank in BLANK.finditer(form.split(OTHERWISE)[-1])}
            assert cases <= {None, "nom"}, form


def words_in(value):
    if isinstance(value, Localized):
        yield value
    elif attrs.has(type(value)):
        for field in attrs.astuple(value, recurse=False):
            yield from words_in(field)
    elif isinstance(value, tuple):
        for item in value:
            yield from words_in(item)


@pytest.mark.parametrize("game", GAMES)
def test_all_content_is_in_both_languages(game):
    texts = [words for words in words_in(load_game(game).content) if words != Localized()]
    assert len(texts) > 100
    assert [w for w in texts if not (re.search("[a-z]", w.en) and re.search("[а-я]", w.ru))] == []


@pytest.mark.parametrize(
    ("n", "word"), [(1, "монета"), (2, "монеты"), (5, "монет"), (11, "монет"), (21, "монета")]
)
def test_russian_plurals(n, word):
    assert translator("ru")(coins(n)) == f"{n} {word}"


def test_the_command_line_speaks_russian_in_help_and_errors(capsys):
    run(["--lang", "ru", "new", "--help"])
    assert run(["--lang", "ru", "show", "nothing"]) == run(["--lang", "ru", "shw"]) == 2
    out, err = capsys.readouterr()
    assert "Создать кампанию" in out and "Параметры" in out
    assert "нет такого файла" in err and "Нет команды" in err
