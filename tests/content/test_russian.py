"""Russian names take their cases and gender, or the sentence does without."""

import pytest

from dungeons_tui.campaign import adventures
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.content.language import translator
from dungeons_tui.content.nouns import listed_nouns, noun_of
from dungeons_tui.engine.declension import CASES, stem
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.naming import look_up
from dungeons_tui.engine.text import Localized, Phrase, fold, join
from dungeons_tui.games.registry import GAMES, load_game
from scripts.soak.common import dungeons
from tests.games.dmd.helpers import Scenario, room

SABRE = {"ru": "Кривая сабля", "forms": "ж: крив(ая/ой/ой/ую/ой/ой) сабл(я/и/е/ю/ей/е)"}


def said(template, genders=None, **values):
    say = translator("ru").knowing(lambda: genders or {})
    return say(Phrase(Localized(ru=template), values))


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        (Localized("Raw meat", "Сырое мясо"), "Нет сырого мяса."),
        (Localized("Potion", "Лечебное Зелье"), "Нет лечебного зелья."),
        (Localized("Goblin 2", "Гоблин 2"), "Нет гоблина 2."),
        (Localized("Red Marra", "Рыжая Марра"), "Нет Рыжей Марры."),
        (
            join((Localized(ru="Факел"), join((Localized(ru="Стрелы"), "×2"), " "))),
            "Нет факела и стрел ×2.",
        ),
        (
            join((join((Localized(ru="Факел"), Localized(ru="Стрелы"))), Localized(ru="Кинжал"))),
            "Нет факела, стрел и кинжала.",
        ),
        (PLAIN.read(SABRE, Localized), "Нет кривой сабли."),
        (Localized("Grog", "Грог"), "Не хватает: Грог."),
        (join((Localized(ru="Факел"), Localized(ru="Грог"))), "Не хватает: Факел, Грог."),
        (Localized(ru="Свиток: Фаербол"), "Нет свитка «Фаербол»."),
        (Localized("Cutlass"), "Нет Cutlass."),
    ],
)
def test_a_name_is_declined_or_the_plain_wording_is_used(name, sentence):
    assert said("Нет {it:gen}. // Не хватает: {it}.", it=name) == sentence


@pytest.mark.parametrize(
    ("template", "name", "sentence"),
    [
        ("Бой с {it:ins}", "Скелет", "Бой со скелетом"),
        ("С {it:ins}", "Зомби", "С зомби"),
        ("Попасть в {it:acc}", "Владыка ночи", "Попасть во Владыку ночи"),
        ("Попасть в {it:acc}", "Волк", "Попасть в волка"),
        ("Слух о {it:pre}", "Огр", "Слух об огре"),
        ("Голос {it:gen}", "Скелет", "Голос скелета"),
    ],
)
def test_a_preposition_suits_the_name_after_it(template, name, sentence):
    assert said(template, it=Localized(ru=name)).lower() == sentence.lower()


def test_a_name_has_a_capital_only_where_a_sentence_or_a_title_begins():
    sword, arrow = Localized(ru="Железный Меч"), Localized(ru="Огненная стрела")
    told = said("{it:nom}? {it:acc} и {it:acc}, {spell:acc}", it=sword, spell=arrow)
    assert told == "Железный меч? Железный меч и железный меч, «Огненную стрелу»"


@pytest.mark.parametrize(
    ("name", "gender", "dative"),
    [
        ("Мира", "", "Мире"), ("Мария", "", "Марии"), ("Гарт", "", "Гарту"),
        ("Андрей", "", "Андрею"),
        ("Одо", "", "Одо"), ("Ann", "", "Ann"), ("Рен", "", "Рен"), ("Рен", "male", "?"),
        ("Кармен", "female", "Кармен"), ("Гарт", "female", "Гарт"), ("Павел", "", "Павлу"),
        ("Уголёк", "", "Угольку"), ("Дружок", "", "?"), ("Рыжий", "", "?"), ("Злая", "", "?"),
        ("Нинель", "", "?"), ("Сэр Гарт", "", "?"),
    ],
)  # fmt: skip
def test_a_typed_name_is_declined_only_where_there_is_no_doubt(name, gender, dative):
    assert said("{who:dat} // ?", {name: gender}, who=name) == dative


@pytest.mark.parametrize(
    ("who", "word"),
    [
        ("Мира", "цела"), ("Гарт", "цел"), ("Никита", "цел"), ("Wren", "цела"), ("Ким", "цела"),
        ("Xq", "без ран"), (Localized("Ким"), "цела"), (Localized(ru="Пугало"), "цело"),
        (Localized(ru="Латы"), "целы"), (join(("Мира", "Гарт")), "целы"),
    ],
)  # fmt: skip
def test_a_word_agrees_with_a_name(who, word):
    assert said("{who:цел|цела|цело|целы} // без ран", {"Ким": "female"}, who=who) == word


@pytest.mark.parametrize("forms", ["кривая сабля", "ж: крив(ая/ой) сабля", "ж: сабл(я/и/е/ю/ей/е)"])
def test_forms_that_are_not_the_names_are_refused(forms):
    with pytest.raises(InvalidError) as error:
        PLAIN.read(SABRE | {"forms": forms}, Localized)
    assert "six endings" in translator("en")(error.value.text)


def test_a_names_own_forms_are_stored_with_it():
    assert PLAIN.write(PLAIN.read(SABRE, Localized)) == {"en": "", **SABRE}


def test_a_name_is_found_in_any_case():
    names = {
        "fire": Localized("Fire", "Огненный клинок"),
        "ice": Localized("Ice", "Ледяная стрела"),
    }
    for word, key in (("огненным-клинком", "fire"), ("клинка", "fire"), ("Ледяную стрелу", "ice")):
        assert look_up(word, names, "Item") == key


def test_every_case_of_every_bundled_name_can_be_typed():
    nouns = [*listed_nouns("names").values(), *listed_nouns("first-names").values()]
    stems = {
        noun.in_case("nom"): {stem(fold(noun.in_case(case))) for case in CASES} for noun in nouns
    }
    irregular = ("кто-то", "«Два ", "«Две ", "«Три ")  # found by their other words
    assert [n for n, own in stems.items() if len(own) > 1 and not n.startswith(irregular)] == []


def bundled_names(game):
    """Yield the names that the log and the lists of choices put into sentences."""
    loaded = load_game(game)
    if game == "expedition":
        content = loaded.content
        tables = (content.wares, content.races, content.classes, content.bosses)
        yield from (boss.called for boss in content.bosses.values())
    elif game == "delve":
        content = loaded.content
        tables = (content.wares, content.spells, content.monsters, content.callings)
        tables += (content.places, content.regions)
    else:
        contents = [adventures.read(loaded, path).content for path in adventures.bundled(loaded)]
        books = [one.book for one in contents]
        tables = [t for book in books for t in (book.items, book.powers, book.kinds, book.callings)]
        places = (here.name for one in contents for here in one.adventure.location)
        yield from (name for name in places if not name.ru.startswith(("Под ", "Между ")))
    yield from (one.name for table in tables for one in table.values())


@pytest.mark.parametrize("game", GAMES)
def test_every_bundled_name_has_its_forms_and_russian_capitals(game):
    names = {name.ru: noun_of(name) for name in bundled_names(game)}
    assert len(names) > 50
    assert [name for name, noun in names.items() if noun is None] == []
    written = {name: noun.in_case("nom").strip("«»") for name, noun in names.items()}
    assert [
        n for n, inside in written.items() if ":" not in n and n.strip("«»")[1:] != inside[1:]
    ] == []


@pytest.mark.parametrize(
    ("game", "kind", "gift"),
    [("expedition", "orc:mage", "torch"), ("delve", "mage", "torch"), ("dmd", "mage", "dagger")],
)
def test_the_log_agrees_with_a_stated_gender(game, kind, gift):
    heroes = [word for name in ("Ким (ж)", "Тим") for word in ("--hero", f"{name}:{kind}")]
    assert dungeons("new", game, "c", *heroes).status == 0
    if game == "dmd":
        dungeons("act", "c", "dismiss")  # the opening scene
    for name in ("Ким", "Тим"):
        dungeons("act", "c", f"grant {name} {gift}")
    for text in (f"give Ким Тиму {gift}", f"give Тим Ким {gift}", "set Ким hp 0"):
        assert dungeons("act", "c", text).status == 0
    log = dungeons("--lang", "ru", "log", "c").out
    assert "Ким отдаёт Тиму " in log and "Тим отдаёт Ким " in log
    assert ("без сознания" if game == "dmd" else "мертва") in log


@pytest.mark.parametrize(
    ("game", "heroes", "told"),
    [
        ("expedition", ("Ким (ж):elf:priest", "Тим:elf:priest"), "эльфийка-жрица"),
        ("delve", ("Ким (ж):rogue", "Тим:rogue"), "плутовка"),
        ("dmd", ("Ким (ж):cleric", "Тим:cleric"), "жрица"),
    ],
)
def test_only_a_heroine_has_the_feminine_form_of_a_race_and_a_class(game, heroes, told):
    dungeons("new", game, "c", *(word for hero in heroes for word in ("--hero", hero)))
    lines = dungeons("--lang", "ru", "show", "c").out.splitlines()
    assert [line.split(",")[0].strip() for line in lines if f", {told}" in line] == ["Ким"]


def test_a_name_that_has_its_own_quotes_gets_no_second_pair():
    inn = Localized(ru="«Последняя корка»")
    assert said("Идём в локацию «{it}».", it=inn) == "Идём в локацию «Последняя корка»."


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Притихшее болото", "Идти к Притихшему болоту"),
        ("«Последняя корка»", "Идти к «Последней корке»"),
        ("Мукомольня", "Идти к мукомольне"),
        ("Под колесом", "Идти: Под колесом"),
        ("Соляная шахта", "Идти: Соляная шахта"),
    ],
)
def test_the_way_to_a_location_is_declined_if_its_name_has_forms(name, label):
    there = room("there", name={"en": "There", "ru": name})
    table = Scenario("1.", here={"exit": [{"at": [1, 0], "to": "there"}]}, rooms=[there])
    action = table.offer("travel Ann there").action
    assert translator("ru")(action.label(table.view())) == label
