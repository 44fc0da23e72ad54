import pytest

from tests.importers.samples import MAPS, hound, watabou


@pytest.mark.parametrize("form", MAPS)
def test_an_imported_map_is_walked_by_the_bot(dungeons, file, form):
    assert dungeons.json("import", file(MAPS[form]), "-o", "map.toml")["format"] == form
    dungeons.out(
        "new", "dmd", "tale", "--adventure", "map.toml", "--hero", "Ann:rogue", "--seed", 1
    )
    start = dungeons.json("show", "tale")["heroes"][0]["at"]
    dungeons.out("auto", "tale", "--steps", 20)
    assert dungeons.json("show", "tale")["heroes"][0]["at"] != start
    dungeons.out("verify", "tale")


def test_imported_monsters_take_the_field(dungeons, file):
    monsters = [hound(), hound(name="Gale", speed={"fly": "50 ft."})]
    first, _second = dungeons.json("import", file(monsters), "-o", "pack.toml")["creatures"]
    wanted = {"name": "Bog Hound", "hp": 30, "defence": 13, "speed": 8}
    assert first.items() >= (wanted | {"str": 20, "dex": 13, "int": 4, "cha": 7}).items()
    dungeons.out("new", "dmd", "tale", "--pack", "pack.toml")
    dungeons.out("act", "tale", "add Gale")
    [gale] = [one for one in dungeons.json("show", "tale")["npcs"] if "Gale" in one["name"]]
    assert (gale["hp"], gale["defence"], gale["speed"]) == (30, 13, 10)


def test_the_report_is_printed(dungeons, file):
    told = dungeons.out("import", file(watabou()), "-o", "map.toml")
    assert told.startswith("Salt Cellar: Watabou · 8×5 squares · 2 notes\nSkipped:\n")
    assert "  Water outside the rooms\n" in told
    assert told.endswith("dungeons new dmd SAVE --adventure map.toml\n")


def test_plain_text_is_named_in_the_readers_language_except_in_json(dungeons, file):
    command = ("--lang", "ru", "import", file("Wolf: AC 13, HP 11"), "-o", "pack.toml", "--force")
    assert ": Текст · 1 существо" in dungeons.out(*command)
    assert dungeons.json(*command)["format"] == "Text"


def test_nothing_is_overwritten_unless_that_is_asked_for(dungeons, file):
    source, out = file(watabou()), file("mine", "out.toml")
    result = dungeons("import", source, "-o", out)
    assert (result.status, out.read_text()) == (2, "mine")
    assert "--force" in result.err
    assert dungeons("import", source, "-o", source, "--force").status == 2
    dungeons.out("import", source, "-o", out, "--force")
    assert "Salt Cellar" in out.read_text()


@pytest.mark.parametrize("name", ["broken.json", "absent.json", "."])
def test_a_refusal_writes_nothing(dungeons, file, tmp_path, name):
    broken = file('{"rects": [', "broken.json")
    result = dungeons("import", name, "-o", "new/out.toml", "--json")
    assert (result.status, result.out) == (2, "")
    assert result.err.startswith(f"Cannot import {name}: ")
    assert list(tmp_path.iterdir()) == [broken]
