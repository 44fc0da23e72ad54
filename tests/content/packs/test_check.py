"""`dungeons check`: every problem at once, each with its place."""

import codecs
import re

import pytest

from dungeons_tui.campaign import adventures, packs
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.engine.game import Setup
from dungeons_tui.games.registry import GAMES, load_game
from dungeons_tui.storage.save import Options
from tests.content.packs.helpers import YETI, text_of, written
from tests.games.dmd.authoring.test_validation import SOUND
from tests.ui.pilot import playing

MONSTER = 'id = "x", name = "X", about = "", level = 1, nature = "animal", hp = 3'
GOODS = 'id = "x", name = "X", about = ""'


def problems(dungeons, path, *more):
    result = dungeons("check", path, *more)
    *lines, total = result.err.splitlines()
    assert (result.status, result.out) == (2, "")
    assert total.startswith(f"{len(lines)} problem")
    assert all(line.startswith(f"{path}: ") for line in lines)
    return [line.removeprefix(f"{path}: ") for line in lines]


def test_faults_of_every_sort_are_listed_together(dungeons, tmp_path):
    body = """
    creatures = []
    [[creature]]
    id = "yeti"
    name = "Yeti"
    hp = "30"
    defense = 11
    speed = 500
    kit = ["daggre"]
    affinities = { cold = "imune" }
    """
    assert problems(dungeons, written(tmp_path, "dmd", body)) == [
        "unknown key creatures. Did you mean “creature”?",
        "creature yeti: hp: expected a whole number, found '30'",
        "creature yeti: unknown key defense. Did you mean “defence”?",
        "creature yeti: affinities: cold: expected vulnerable / resistant / immune / defenceless, "
        "found 'imune'. Did you mean “immune”?",
        "creature yeti: defence: it is missing",
        "creature yeti: speed: expected from 0 to 99, found 500",
        "creature yeti: kit: there is no “daggre”. Did you mean “dagger”?",
    ]


@pytest.mark.parametrize(
    ("game", "body", "told"),
    [
        ("dmd", "numbers.notice = 5.0", "numbers: notice: expected a whole number"),
        ("dmd", "numbers.bonus = [1]", "numbers: bonus: it has 1 items, but needs 20"),
        ("dmd", 'creature = [{ id = "goblin" }, { id = "Goblin " }]', "“goblin” is given twice"),
        ("dmd", 'creature = [{ id = "gobblin", hp = 9 }]', "Did you mean “goblin”?"),
        ("dmd", 'creature = [{ id = "goblin", picture = "../a" }]', "picture: there is no “../a”"),
        ("dmd", 'creature = [{ id = "goblin", name = "\\u001b[2J" }]', "character U+001B"),
        ("dmd", 'spell = [{ id = "feint", name = "F" }]', "id: “spell” has this id too"),
        ("dmd", 'calling = [{ id = "mage", stats.str = 16 }]', "calling mage: stats: These scores"),
        ("dmd", "numbers.most_heroes = 3", "ready_party The Usual Suspects: heroes: A party has"),
        ("delve", f"monster = [{{ {MONSTER}, die = 7 }}]", "monster x: die: expected 2 / 3 / 4"),
        (
            "delve",
            "band = [{ upto = 3, rooms.trap = 20 }]",
            "band 3: rooms: the chances add up to 108",
        ),
        ("delve", "numbers.radius = 20", "band: none reaches the radius, 20"),
        ("delve", 'monster = [{ id = "relic-keeper", boss = false }]', "none is left for “boss"),
        (
            "delve",
            f'ware = [{{ {GOODS}, tier = "rare", kind = "axe" }}]',
            "ware x: dice: “axe” needs",
        ),
        (
            "delve",
            'ware = [{ id = "rope", absorbs = 1 }]',
            "absorbs: it would do nothing for “rope”",
        ),
        ("delve", 'ware = [{ id = "resin", effect.kind = "form" }]', "effect: kind: expected bolt"),
        (
            "delve",
            'calling = [{ id = "monk", kit = ["rope", "rope", "steel-axe"] }]',
            "“steel-axe”",
        ),
        ("delve", "price.rare.sell = 6", "price: rare: sell: it is more than the price to buy"),
        ("delve", 'hero_names = ["Goblin"]', "hero_names: The name “Goblin” is a word"),
        ("expedition", "numbers.hp = 1", "the frailest character has only 0 HP"),
        ("expedition", "numbers.healing_die = 8", "healing_die: expected 3 / 6, found 8"),
        ("expedition", 'race = [{ id = "elf", kin = "elfs" }]', "Did you mean “elves”?"),
        ("expedition", 'table = [{ id = "boss", rows = [{ id = "boss-hit", upto = 6 }] }]', "rise"),
        (
            "expedition",
            'table = [{ id = "boss", rows = [{ id = "boss-wounded", upto = 5 }] }]',
            "reach 6",
        ),
        ("expedition", 'ware = [{ id = "rope", effects.hp = 1 }]', "do nothing for “gear”"),
        (
            "expedition",
            'kin = [{ id = "elves", effects = { ward = 5, bonus.battle = -5 } }]',
            "for ever",
        ),
        ("expedition", 'house_rule = [{ id = "x", name = "X", text = ["x"] }]', "cannot add"),
    ],
)
def test_content_that_could_not_be_played_is_refused(dungeons, tmp_path, game, body, told):
    found = problems(dungeons, written(tmp_path, game, body))
    assert any(told in problem for problem in found), found


def test_a_misspelt_game_does_not_hide_the_other_problems(dungeons, tmp_path):
    assert problems(dungeons, written(tmp_path, "dleve", "numbers.radius = 1.5")) == [
        "numbers: radius: expected a whole number, found 1.5",
        "game: expected delve, found 'dleve'",
    ]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_example_is_the_same_however_it_was_saved(dungeons, tmp_path, game, encoding):
    [example], path = packs.examples(load_game(game)), tmp_path / "saved.toml"
    text = re.sub(
        r'\b(id|game|kind|kin|effect|row) = "(.*?)"',
        lambda found: f'{found[1]} = " {found[2].upper()} "',
        example.read_text(encoding="utf-8"),
    )
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert "is a sound pack" in dungeons.out("check", path)
    assert dungeons.out("rules", game, "--pack", path) == dungeons.out(
        "rules", game, "--pack", example
    )


def test_case_and_stray_spaces_in_an_adventures_ids_do_not_matter(tmp_path):
    untidy = SOUND.replace('"cellar"', '"Cellar "', 1).replace('"goblin"', '" GOBLIN"')
    untidy = untidy.replace("down:thief", "Down: Thief").replace('"enter"', '"Enter"')
    (tmp_path / "a.toml").write_bytes(SOUND.encode())
    (tmp_path / "b.toml").write_bytes(codecs.BOM_UTF8 + untidy.encode())
    one, other = (adventures.read(load_game("dmd"), tmp_path / f"{name}.toml") for name in "ab")
    assert one.content.adventure == other.content.adventure


def test_all_of_an_adventures_problems_are_listed(dungeons, tmp_path):
    text = SOUND.replace('["dagger"]', str([f"item-{n}" for n in range(7)]))
    text = text.replace("difficulty", "dificulty").replace('"Inn"', '"Inn"\nimage = "../a.png"')
    (path := tmp_path / "cellar.toml").write_text(text, encoding="utf-8")
    found = problems(dungeons, path)
    assert len(found) == 9
    assert found[0] == "location cellar: lock 1: unknown key dificulty. Did you mean “difficulty”?"
    assert "outside the adventure's folder" in found[1]


def test_an_adventure_may_build_on_a_pack(dungeons, tmp_path):
    (path := tmp_path / "cellar.toml").write_text(SOUND.replace("goblin", "yeti"), encoding="utf-8")
    assert "no “yeti”" in problems(dungeons, path)[0]
    assert "sound adventure" in dungeons.out(
        "check", path, "--pack", written(tmp_path, "dmd", YETI)
    )


def clashing(folder):
    """An adventure and a pack that both have a yeti."""
    own = '\n[[creature]]\nid = "yeti"\nname = "Yeti"\nhp = 5\ndefence = 5\n'
    (path := folder / "cellar.toml").write_text(SOUND + own, encoding="utf-8")
    return path, written(folder, "dmd", YETI)


def test_an_id_in_both_a_pack_and_an_adventure_gets_a_notice(dungeons, tmp_path):
    path, pack = clashing(tmp_path)
    sim = ("sim", "dmd", "--against", "yeti", "--runs", 1, "--jobs", 1, "--adventure")
    for command in (("check",), ("new", "dmd", "tale", "--adventure"), sim):
        result = dungeons(*command, path, "--pack", pack)
        assert (result.status, result.err.count("any pack's: yeti.")) == (0, 1)
    assert dungeons("check", path, "--pack", "fen-folk").err == ""


def test_so_does_a_pack_that_is_added_later(tmp_path):
    path, pack = clashing(tmp_path)
    setup = Setup(adventure=str(path))
    with Campaign.create(tmp_path / "tale.toml", load_game("dmd"), setup, Options()) as campaign:
        assert campaign.notices == []
        campaign.add_pack(pack)
        assert len(campaign.notices) == 1


async def test_the_notice_reaches_the_log_of_a_new_campaign(tmp_path):
    path, pack = clashing(tmp_path)
    setup = Setup(adventure=str(path), packs=(str(pack),))
    async with playing() as player:
        campaign = Campaign.create(tmp_path / "tale.toml", load_game("dmd"), setup, Options())
        await player.app.start_session(campaign, None, reopened=False)
        await player.press("down")
        await player.choose("Run it as the GM")
        assert "The adventure has its own entries" in player.screen


def test_all_of_a_saves_problems_are_listed(dungeons, home):
    dungeons.out("new", "expedition", "tale")
    assert dungeons.json("check", "tale") == {"kind": "save", "game": "expedition", "problems": []}
    path = home / "saves/tale.toml"
    text = path.read_text(encoding="utf-8").replace("coins =", "cions =")
    path.write_text(text.replace("entry =", "over = 1\nentry ="), encoding="utf-8")
    found = problems(dungeons, path)
    assert found[0].startswith("over: expected true or false")
    assert sum("unknown key cions. Did you mean “coins”?" in line for line in found) == 4


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "is not a pack, an adventure or a save"),
        ('format = 1\ngame = "dmd\n', "line 2"),
        (text_of("dmd", "new = 1").replace("format = 1", "format = 2"), "update Dungeons"),
        (text_of("dmd", "a = " + "[" * 5000), "too deeply nested"),
    ],
    ids=["empty", "syntax", "newer", "deep"],
)
def test_a_file_that_cannot_be_checked_is_refused_with_the_cause(dungeons, tmp_path, text, told):
    (tmp_path / "a.toml").write_text(text)
    result = dungeons("check", "a.toml")
    assert result.status == 2 and told in result.err
