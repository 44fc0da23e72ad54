import asyncio
import errno
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

from attrs import evolve
from PIL import Image
from textual import events

from dungeons_tui.campaign import adventures
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.model.adventure import Cache, Exit, Line, Lock, Note, Placed
from dungeons_tui.games.registry import load_game
from dungeons_tui.ui.editor.screen import Editor
from tests.games.dmd.authoring.test_validation import SOUND
from tests.importers.samples import PRINTED
from tests.ui.pilot import playing


def file(name="My adventure"):
    return adventures.own_folder() / f"{name}.toml"


def saved(name="My adventure"):
    return adventures.read(load_game("dmd"), file(name)).content.adventure


def own(text=SOUND, name="My adventure"):
    adventures.own_folder().mkdir(parents=True, exist_ok=True)
    file(name).write_text(text, encoding="utf-8")


@asynccontextmanager
async def editing(**settings):
    """A new adventure, whose hall is 24×18 with the cursor on the entrance at 1,9; or one's own."""
    async with playing(**settings) as gm:
        await gm.choose("Workshop", "Adventure editor")
        await gm.press(*(("down", "down", "enter") if file().exists() else ("enter", "enter")))
        assert gm.page == "Editor"
        yield gm


async def fill(gm, label, text):
    await gm.choose(label)
    await gm.press(*text, "tab" if gm.page == "ProsePrompt" else "enter")


async def test_a_map_is_drawn_and_saved_as_rows_of_text():
    async with editing() as gm:
        await gm.press("shift+up", "right", "o", *"lll", "pagedown", "3", "enter")
        await gm.press("left", "d", "d", "up", "tab", "down", "left", "left", "enter", "space")
        await gm.press("w", "L", "p", "right", "right", "enter", "right")
        await gm.press("tab", "down", "tab", "r", "9", "enter")
    assert [row[:18] for row in saved().location[0].rows[3:8]] == [
        "#.................",
        "#.######......WW..",
        "#.#...:#...###WW..",
        "#.####L#..........",
        "#.................",
    ]
    assert "\n#.####L#...............#\n" in file().read_text(encoding="utf-8")


async def test_a_stroke_of_the_pen_is_one_undo_and_a_cancelled_rectangle_is_none(few_colours):
    async with editing() as gm:
        await gm.press("right", "p", "right", "shift+right", "p", "r", "up", "up", "escape")
        assert "██" * 7 in gm.lines[12]
        await gm.press("u")
        assert "██" * 2 not in gm.lines[12] and "undo" not in gm.lines[-1]
        await gm.press("y")
    assert saved().location[0].rows[8:10] == ("#" + "." * 22 + "#", "#." + "#" * 7 + "." * 14 + "#")


async def test_creatures_are_found_placed_changed_and_moved():
    async with editing() as gm:
        await gm.press("right", "A", *"wol")
        assert "9 HP" in gm.screen
        await gm.press("enter", "right", "full_stop", "full_stop")
        assert "This cell is taken" in gm.screen
        await gm.press("enter", "enter")
        await fill(gm, "Name", "Fang [/b]")
        await gm.choose("Side", "Hidden", "Bystander", "Sells")
        await gm.press(*"dagger", "enter", "right", "left", *"ration", "enter", "escape")
        await fill(gm, "Tag", "pet")
        await gm.press("escape", "m", "left", "enter")
        assert "This cell is taken" in gm.screen
        await gm.press("up", "enter", "space")
        assert "Fang [/b]" in gm.screen and "1 cell is left" in gm.screen
    assert saved().location[0].creature == (
        Placed("wolf", (2, 9)),
        Placed(
            "wolf", (2, 8), "pet", Localized("Fang [/b]"), side="allies",
            hidden=True, bystander=True,
            sells=("dagger", "ration"),
        ),
    )  # fmt: skip


async def test_a_copy_is_of_the_creature_as_it_was_last_changed():
    async with editing() as gm:
        await gm.press("right", "A", *"wolf", "enter", "enter", "enter")
        await gm.choose("Hidden")
        await gm.press("escape", "down", "full_stop")
    assert [one.hidden for one in saved().location[0].creature] == [True, True]


async def test_a_creature_is_typed_in():
    async with editing() as gm:
        await gm.press("right", "A", *"Mud king", "enter", "enter")
        await fill(gm, "HP", "0")
        assert "from 1 to 9999" in gm.screen
        await gm.press("backspace", *"40", "enter", "down", "right", "down", "left")
    (kind,) = saved().creature
    assert (kind.name.en, kind.hp, kind.defence, kind.fist) == (
        "Mud king",
        40,
        13,
        {"bludgeoning": 2},
    )
    assert saved().location[0].creature == (Placed(kind.id, (2, 9)),)


async def test_goods_notes_structures_and_locks():
    async with editing() as gm:
        await gm.press("right", "i", *"gem", "enter", "i", "enter", *"25", "enter")
        await gm.press("n", *"A trap", "tab", "right", "s", *"Altar", "enter", "enter", "enter")
        await fill(gm, "Inscription", "Kneel")
        await gm.choose("Language", "Elvish")
        await gm.press("escape", "right", "d", "d", "enter")
        await gm.choose("Its key and difficulty", "Key")
        await gm.press(*"Bone key", "enter", "enter", "escape", "down", "right", "escape")
        await gm.press("down", "a", "down", "n", *"Oops", "tab", "X")
    (here,) = saved().location
    assert (here.cache, here.note) == (
        (Cache((2, 9), ("gem",), 25),),
        (Note(Localized("A trap"), (2, 9)),),
    )
    assert (here.lock, here.entrance) == ((Lock((4, 9), "bone-key", 13),), (4, 10))
    assert (here.structure[0].inscription.en, here.structure[0].language) == ("Kneel", "elvish")


async def test_a_linked_location_gets_a_random_map_and_undo_takes_both_back():
    async with editing() as gm:
        await gm.press("right", "e", *"Crypt", "enter")
        await gm.choose("A random map", "Style", "Cave")
        await fill(gm, "Width", "200")
        await fill(gm, "Height", "200")
        await fill(gm, "Seed", "5")
        await gm.choose("Take this map")
        assert "Crypt" in gm.lines[1] and "200×200" in gm.lines[1]
        await gm.press("u", "u")
        assert "First location" in gm.lines[1] and "»»" not in gm.screen
        await gm.press("y", "y")
        assert "200×200" in gm.lines[1]
    first, crypt = saved().location
    assert (first.exit, crypt.exit[0].to) == ((Exit("crypt", (2, 9)),), first.id)
    assert len(crypt.rows) == 200 and crypt.creature and crypt.cache


async def test_a_side_view_has_a_typed_picture_or_an_image():
    async with editing() as gm:
        Image.new("RGB", (8, 8), "red").save(adventures.own_folder() / "inn.png")
        await gm.press("O", "end", "enter", *"Inn", "enter")
        await gm.choose("A side view", "Picture")
        await gm.press(*" /?\\x", "backspace", "enter")
        gm.app.post_message(events.Paste("#" * 161))
        await gm.press()
        assert "does not fit" in gm.screen
        gm.app.post_message(events.Paste("|_|\r\n==="))
        await gm.press("escape")
        await fill(gm, "Image", "inn.jpg")
        assert "no such file" in gm.screen
        await gm.press(*["backspace"] * 3, *"png", "enter", "escape", "A", *"merchant", "enter")
        assert "█" * 20 in gm.screen and "Merchant" in gm.screen
    inn = saved().location[1]
    assert (inn.picture, inn.creature) == (
        " /?\\\n|_|\n===\n",
        (Placed("merchant", side="allies"),),
    )
    assert 'image = "inn.png"' in file().read_text(encoding="utf-8")


async def test_a_talk_ends_the_adventure_and_its_speaker_cannot_be_erased():
    async with editing() as gm:
        await gm.press("right", "A", *"commoner", "enter", "enter", "enter")
        await fill(gm, "When talked to", "Thank you!")
        await gm.choose("Ending", "Victory")
        await gm.press("escape", "escape", "X")
        assert "The scene" in gm.screen
    (scene,), (speaker,) = saved().scene, saved().location[0].creature
    assert (scene.on, scene.subject, scene.ending) == ("talk", speaker.tag, "victory")
    assert scene.line == (Line(Localized("Thank you!"), speaker.tag),)


async def test_a_copy_of_a_bundled_adventure_changes_in_one_language_and_in_nothing_else():
    game = load_game("dmd")
    source = adventures.bundled(game)[-1]
    original = adventures.read(game, source).content.adventure
    async with playing() as gm:
        await gm.choose("Workshop", "Adventure editor")
        await gm.press("end", "up", "enter", *"Mine", "enter")
        await gm.press("S", "end", "enter", "escape", "escape", "C", "f2", "enter", *"Моё", "enter")
    assert saved("Mine") == evolve(original, name=Localized(original.name.en, "Моё"))
    before, after = (one.read_text(encoding="utf-8").splitlines() for one in (source, file("Mine")))
    assert [new for old, new in zip(before, after, strict=True) if old != new] == [
        f'name = {{ en = "{original.name.en}", ru = "Моё" }}'
    ]
    assert list(adventures.own_folder().iterdir()) == [file("Mine")]


async def test_looking_at_a_file_leaves_it_as_it_was():
    own("# mine\n" + SOUND)
    async with editing() as gm:
        await gm.press("right", "b", "enter", "enter", "escape")
    assert file().read_text(encoding="utf-8") == "# mine\n" + SOUND
    assert list(adventures.own_folder().iterdir()) == [file()]


async def test_a_damaged_file_is_named_with_its_cause_and_left_untouched():
    broken = SOUND.replace("#....#", "#...#")
    own(broken)
    async with playing() as gm:
        await gm.choose("Workshop", "Adventure editor", "My adventure")
        assert "My adventure.toml is damaged" in gm.words and "ragged" in gm.words
    assert file().read_text(encoding="utf-8") == broken


async def test_a_change_is_saved_when_idle_and_a_change_of_the_file_is_taken_in():
    own()
    async with editing() as gm:
        await gm.press("right", "space")
        async with asyncio.timeout(30):
            while saved().location[0].rows[1] != "#.#..#":
                await asyncio.sleep(0.1)
        own(file().read_text(encoding="utf-8").replace('"Cellar"', '"Wine cellar"'))
        await gm.press("down")
        assert "Wine cellar" in gm.lines[1]
        await gm.press("down", "space")
    assert (saved().location[0].name.en, saved().location[0].rows[2]) == ("Wine cellar", "#.#..L")


async def test_a_full_disk_is_told_and_the_work_can_go_elsewhere(monkeypatch, tmp_path):
    own()
    replace = Path.replace

    def full(path, to):
        if to == file():
            raise OSError(errno.ENOSPC, "")
        return replace(path, to)

    monkeypatch.setattr(Path, "replace", full)
    async with editing() as gm:
        await gm.press("right", "space", "ctrl+q")
        assert "the disk is full" in gm.words
        await gm.press("escape", "escape")
        await gm.choose("Close the editor")
        await fill(gm, "Save to another file", str(tmp_path / "rescued.toml"))
        assert gm.page == "AdventureList"
    assert "#.#..#" in (tmp_path / "rescued.toml").read_text(encoding="utf-8")
    assert file().read_text(encoding="utf-8") == SOUND


async def test_adventures_are_renamed_and_deleted():
    async with editing() as gm:
        await gm.press("escape", "end", "enter", "n", *"A/B: [x]", "enter")
        assert gm.highlighted == "A/B: [x]"
        (path,) = adventures.own_adventures()
        assert saved(path.stem).name == Localized("A/B: [x]")
        await gm.press("x", "enter")
        assert path.exists()
        await gm.press("x", "down", "enter")
        assert adventures.own_adventures() == []


async def test_a_campaign_starts_from_the_editor_with_the_last_change():
    async with editing() as gm:
        await gm.press("b", "enter", *"Throne room", "enter", "escape", "escape")
        await gm.choose("Start a campaign with it", "Begin the campaign", "Play it")
        assert gm.controls == "DmdControls" and "Throne room" in gm.lines[1]


async def test_the_footer_offers_only_what_works():
    async with editing(size=(160, 50)) as gm:
        assert [word in gm.lines[-1] for word in ("paint", "undo", "erase")] == [True, False, False]
        await gm.press("n", "a", "tab")
        assert "undo" in gm.lines[-1] and "erase" in gm.lines[-1]
        await gm.press("r", "A")
        assert gm.page == "Editor" and "cancel" in gm.lines[-1] and "undo" not in gm.lines[-1]


async def test_the_title_screen_shows_its_whole_menu_on_the_smallest_screen():
    async with playing() as gm:
        assert "Continue" in gm.screen and "Quit" in gm.screen and "▼" not in gm.screen


async def test_no_run_of_keys_crashes_it_or_damages_the_file():
    own()
    rng = Random(0)
    keys = [key for one in Editor.KEYS for key in one.keys]
    keys += ["enter"] * 25 + ["down", "up", "right", "escape"] * 6 + ["f2", "f1", "backspace"]
    async with editing() as gm:
        for _press in range(250):
            await gm.press(rng.choice(keys))
            if not any(isinstance(page, Editor) for page in gm.app.screen_stack):
                break
    assert saved().location


async def test_the_target_key_goes_round_the_things_and_a_moved_entrance_is_told():
    async with editing() as gm:
        await gm.press("L", "n", "x", "tab", "t")
        assert gm.app.screen.draft.cursor == (1, 9)
        await gm.press("t")
        assert gm.app.screen.draft.cursor == (6, 9)
        await gm.press("up", "a")
        assert "The entrance is moved" in gm.screen


async def test_a_pasted_stat_block_joins_the_adventure_and_stands_on_the_map():
    async with editing() as gm:
        for _again in range(2):
            await gm.press("right", "A")
            await gm.app.on_event(events.Paste(PRINTED))
            await gm.app.workers.wait_for_complete()
            await gm.settle()
            await gm.choose("Add to this adventure")
    kinds = {kind.id: kind.hp for kind in saved().creature}
    assert [kinds[one.kind] for one in saved().location[0].creature] == [30, 30]
