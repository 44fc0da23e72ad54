"""Adventure files: a broken one is refused with the file, the place and the cause."""

import codecs
import tomllib
from difflib import SequenceMatcher

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from dungeons_tui.campaign import adventures
from dungeons_tui.content import images
from dungeons_tui.content.codec import Codec
from dungeons_tui.content.files import DamagedError
from dungeons_tui.content.language import translator
from dungeons_tui.content.toml_writer import readable_toml
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.games.registry import load_game

SOUND = """\
format = 1
name = { en = "The cellar", ru = "Погреб" }

[[location]]
id = "cellar"
name = "Cellar"
map = '''
######
#....#
#....L
######
'''
entrance = [1, 1]

[[location.exit]]
to = "inn"
at = [1, 2]

[[location.creature]]
kind = "goblin"
at = [3, 1]
tag = "thief"

[[location.cache]]
at = [4, 1]
items = ["dagger"]

[[location.lock]]
at = [5, 2]
difficulty = 12

[[location]]
id = "inn"
name = "Inn"

[[scene]]
id = "hello"
on = "enter"
location = "cellar"
area = [[1, 1], [2, 2]]
needs = ["down:thief"]
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cellar.toml"


def read(path, text=None):
    if text is not None:
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return adventures.read(load_game("dmd"), path).content.adventure


def cause(path, text):
    with pytest.raises(DamagedError) as caught:
        read(path, text)
    said = translator("en")(caught.value.text)
    assert said.startswith(f"{path} is damaged: ")
    return said.removeprefix(str(path))


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("#....#", "#...#", ("location cellar", "ragged: row 1 is 5 wide")),
        ("#....#", "#.X..#", ("location cellar", "unknown sign “X” at 2,1")),
        ("#....L", "#.X..L", ("location cellar", "unknown sign “X” at 2,2")),
        ('"goblin"', '"gobblin"', ("location cellar", "no “gobblin”", "Did you mean “goblin”")),
        ('to = "inn"', 'to = "attic"', ("location cellar", "exit", "no “attic”")),
        ("at = [3, 1]", "at = [0, 1]", ("location cellar", "creature goblin", "0,1", "Wall")),
        ("at = [3, 1]", "at = [9, 1]", ("location cellar", "9,1, outside the map")),
        ("at = [3, 1]", "at = [-2, 1]", ("location cellar", "outside the map")),
        ("at = [3, 1]", "", ("location cellar", "creature goblin needs a cell")),
        ("at = [3, 1]", 'at = "3, 1"', ("location cellar: creature 1: at", "two whole numbers")),
        ("entrance = [1, 1]", "entrance = [0, 0]", ("location cellar", "entrance", "Wall")),
        ('tag = "thief"', 'tga = "thief"', ("location cellar", "unknown key tga", "“tag”")),
        ('tag = "thief"', 'tag = "rogue"', ("scene hello", "no “thief”")),
        ('tag = "thief"', 'side = "neutral"', ("creature 1: side", "allies / enemies")),
        ('["dagger"]', '["daggre"]', ("location cellar", "cache", "Did you mean “dagger”")),
        ("at = [5, 2]", "at = [2, 2]", ("location cellar", "lock", "Floor")),
        ("difficulty = 12", "difficulty = -1", ("location cellar", "difficulty is -1")),
        ('id = "inn"', 'id = "cellar"', ("“cellar” is used twice",)),
        ('id = "hello"', 'id = "say hello"', ("scene", "“say hello” is no id")),
        ('name = "Inn"', "", ("location inn: name", "missing")),
        ('name = "Inn"', 'name = "Inn', ("line 34",)),
        ('name = "Inn"', 'name = "Inn"\nimage = "no.png"', ("location inn", "no.png", "no such")),
        ('name = "Inn"', 'name = "Inn"\nimage = "cellar.toml"', ("location inn", "not a PNG")),
        ('name = "Inn"', 'name = "Inn"\nimage = "../a.png"', ("location inn", "outside")),
        ('name = "Inn"', 'name = "Inn"\nbattle_map = "inn"', ("location inn", "battle_map")),
        ("[[1, 1], [2, 2]]", "[[1, 1]]", ("scene hello", "two corners")),
        ("format = 1", "format = 1\nlevel = 11", ("level is 11", "from 1 to 10")),
        ("format = 1", "format = 2", ("format",)),
    ],
)
def test_a_broken_adventure_is_refused_with_the_place_and_the_cause(path, old, new, told):
    assert SOUND.count(old) == 1
    said = cause(path, SOUND.replace(old, new))
    assert [part for part in told if part not in said] == [], said


def test_a_file_cut_short_anywhere_opens_or_is_refused(path):
    refused = 0
    for length in range(0, len(SOUND), 7):
        try:
            read(path, SOUND[:length])
        except DamagedError:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + SOUND.encode(),
        SOUND.replace("\n", "\r\n").encode(),
        SOUND.replace("\n", "\r\n").encode("utf-16"),
        SOUND.replace("\n", "  \n").replace("\n#", "\n\t#").encode(),
    ],
    ids=["bom", "crlf", "utf-16", "indented"],
)
def test_a_file_opens_however_an_editor_saved_it(path, saved):
    adventure = read(path, saved)
    assert adventure.name.ru == "Погреб"
    assert adventure.location[0].rows == ("######", "#....#", "#....L", "######")


def test_a_written_adventure_looks_as_a_person_would_write_it(path):
    adventures.write(path, Codec().write(read(path, SOUND)))
    assert path.read_text(encoding="utf-8") == SOUND


def test_the_bundled_adventures_are_written_back_unchanged(path):
    for bundled in adventures.bundled(load_game("dmd")):
        adventures.write(path, Codec().write(read(bundled)))
        assert read(path) == read(bundled)


@given(st.text("'\"\\\n\r\t\x00\x7f #.aя") | st.text(), st.text())
def test_any_text_is_written_as_it_is(text, key):
    table = {"a": text, "b": {key: text * 30}, "c": [{"d": [text], "e": {"f": True}}]}
    assert tomllib.loads(readable_toml(table)) == table


def pictured(path, name):
    return read(path, SOUND.replace('name = "Inn"', f"name = 'Inn'\nimage = '{name}'")).location[1]


def test_an_image_is_taken_in_and_what_is_clear_behind_a_dark_drawing_is_white(path):
    (path.parent / "art").mkdir()
    image = Image.new("RGBA", (2, 1), "#ff000000")
    image.putpixel((0, 0), (0, 0, 255, 255))
    image.save(path.parent / "art/inn.png")
    assert images.pixels(pictured(path, r"art\inn.png").image, 2, 1) == (("#0000ff", "#ffffff"),)


def test_a_photograph_is_turned_upright(path):
    exif = Image.Exif()
    exif[0x0112] = 6  # a quarter turn
    Image.new("RGB", (8, 4)).save(path.parent / "inn.jpg", exif=exif)
    rows = images.pixels(pictured(path, "inn.jpg").image, 8, 8)
    assert (len(rows[0]), len(rows)) == (4, 8)


def test_a_mistyped_id_is_compared_with_only_some_of_thousands(monkeypatch):
    compared, set_seq1 = [], SequenceMatcher.set_seq1
    monkeypatch.setattr(
        SequenceMatcher,
        "set_seq1",
        lambda self, word: compared.append(word) or set_seq1(self, word),
    )
    items = [{"id": f"thing-{n:04}", "name": "Thing"} for n in range(2000)]
    here = {"id": "inn", "name": "Inn", "cache": [{"items": ["thing-1234x"]}]}
    with pytest.raises(InvalidError) as refused:
        load_game("dmd").with_adventure(
            {"format": 1, "name": "A", "location": [here], "item": items}
        )
    assert "Did you mean “thing-1234”?" in translator("en")(refused.value.text)
    assert 0 < len(compared) < 500


def test_an_adventure_and_its_locations_need_names(path):
    with pytest.raises(DamagedError) as caught:
        read(path, 'format = 1\nname = ""\n[[location]]\nid = "yard"\nname = " "')
    told = translator("en")(caught.value.text)
    assert told.count("name: it is empty") == 2 and "location yard" in told
