"""Every field of the two formats has a row, and a story is written by keys."""

from random import Random
from typing import get_args

import attrs
import pytest

from dungeons_tui.campaign import adventures, packs
from dungeons_tui.content.overlay import fields_of
from dungeons_tui.content.packs import PackHeader
from dungeons_tui.engine.text import Localized
from dungeons_tui.games.dmd.authoring import edits
from dungeons_tui.games.dmd.authoring.homebrew import Homebrew
from dungeons_tui.games.dmd.model import adventure as story
from dungeons_tui.games.dmd.model.compendium import Compendium
from dungeons_tui.games.registry import load_game
from dungeons_tui.ui.editor.draft import Draft
from dungeons_tui.ui.editor.forms.part import Folded
from dungeons_tui.ui.editor.forms.record import RecordForm
from dungeons_tui.ui.editor.pack_draft import PackDraft
from tests.ui.editor.test_editor import editing, file, fill, own, saved
from tests.ui.pilot import playing

GAME = load_game("dmd")
ONE_OF_EACH = """\
format = 1
name = "All"
quest = [{ id = "q", name = "Q" }]
handout = [{ id = "h", name = "H", text = "Hi" }]
table = [{ id = "t", name = "T", row = [{ text = "A" }, { text = "B" }] }]
effect = [{ id = "e", name = "E" }]
spell = [{ id = "s", name = "S" }]
item = [{ id = "i", name = "I" }]
recipe = [{ makes = "i", needs = ["gem"] }]

[[creature]]
id = "c"
name = "C"
hp = 5
defence = 9
feature = [{ name = "F" }]
stage = [{ at = 50, trait = "e" }]

[[location]]
id = "hall"
name = "Hall"
map = "......L."
entrance = [0, 0]
exit = [{ to = "inn", at = [1, 0] }]
structure = [{ id = "well", name = "Well", at = [2, 0] }]
creature = [{ kind = "c", at = [3, 0], tag = "c" }]
cache = [{ at = [4, 0], coins = 1 }]
trap = [{ name = "Pit", at = [5, 0] }]
lock = [{ at = [6, 0] }]
note = [{ text = "Note", at = [7, 0] }]

[[location]]
id = "inn"
name = "Inn"

[[scene]]
id = "blank"

[[scene]]
id = "talk"
line = [{ text = "Hello" }]
option = [{ text = "Sing", check = { stat = "cha", difficulty = 9 } }]
"""
TRIGGERED = '[[scene]]\nid = "in"\non = "enter"\n[[scene]]\nid = "hi"\non = "talk"\n'
PARTY = '\n[[ready_party]]\nname = "Pair"\nheroes = ["Ann:witch"]\n'
# The file's heading is written once, and things are put on a map by its own keys.
NO_ROWS = {(story.Adventure, "format")} | {(story.Location, name) for name in edits.FIELDS.values()}


def classes_in(hint):
    if attrs.has(hint) and hint is not Localized:
        return {hint}.union(*map(classes_in, fields_of(hint).values()))
    return set().union(*map(classes_in, get_args(hint)))


def records_in(part, address=()):
    if isinstance(part, tuple):
        for at, inner in enumerate(part):
            yield from records_in(inner, (*address, at))
    elif attrs.has(type(part)) and not isinstance(part, Localized):
        yield address, part
        for name, inner in attrs.asdict(part, recurse=False).items():
            yield from records_in(inner, (*address, name))


def fields_reached(rows):
    for row in rows:
        if isinstance(row.subject, Folded):
            yield from fields_reached(row.subject.rows)
        elif row.choose or row.adjust:
            yield "stats" if isinstance(row.key, tuple) and row.key[0] == "stats" else row.key


async def test_every_field_of_an_adventure_and_of_a_pack_has_a_row(tmp_path):
    own(ONE_OF_EACH + TRIGGERED)
    pack = tmp_path / "pack.toml"
    pack.write_text(packs.examples(GAME)[0].read_text(encoding="utf-8") + PARTY, encoding="utf-8")
    reached = set(NO_ROWS)
    async with playing() as gm:
        for document in (Draft(GAME, file()), PackDraft(GAME, pack)):
            for address, record in records_in(document.root):
                await gm.app.push_screen(form := RecordForm(document, address))
                form.menu.sync()
                reached |= {(type(record), key) for key in fields_reached(form.menu.choices)}
                await gm.app.pop_screen()
    classes = classes_in(story.Adventure) | classes_in(Homebrew)
    assert {(cls, name) for cls in classes for name in fields_of(cls)} - reached == set()
    in_a_file = {*fields_of(Compendium), *fields_of(PackHeader)} - {"format", "game"}
    assert set(fields_of(Homebrew)) == in_a_file


async def test_a_talk_with_a_check_and_a_reward_is_written_without_typing_an_id():
    async with editing() as gm:
        await gm.press("right", "A", *"goblin", "enter", "enter", "enter")
        await gm.choose("Side", "When talked to")
        await gm.press(*"Halt!", "enter", *"Sing.", "tab")
        await fill(gm, "+ An option", "Sing")
        await gm.choose("Check", "Charisma", "On a success", "New scene")
        await gm.press("enter")
        await gm.choose("+ An outcome", "Begins quests", "New quest")
        await gm.press(*"Encore", "enter", "escape")
        await gm.choose("+ An outcome", "Sets flags")
        await gm.press(*"Has Sung", "enter", "escape", "escape")
        await gm.choose("Not if", "A flag is set", "has-sung")
    talk, sung = saved().scene
    check = story.Test("cha", 12, "sing-success")
    assert talk.line == (story.Line(Localized("Halt!\n\nSing."), "goblin"),)
    assert talk.option == (story.Option(Localized("Sing"), check=check, unless=("has-sung",)),)
    assert sung == story.Scene("sing-success", set=("has-sung",), quest=("encore",))


async def test_a_trap_is_set_and_then_tried_without_a_campaign(home):
    async with editing() as gm:
        await gm.press("right", "right", "right", "T", *"Darts", "enter")
        await fill(gm, "Difficulty", "0")
        await gm.press("escape", "left", "left", "f5")
        assert "Trial" in gm.lines[0] and "^^" not in gm.screen
        await gm.command("move Borin 4,9")
        assert "sets off a trap: Darts" in gm.screen
        await gm.press("u", "escape")
        await gm.choose("Run it as the GM", "Yes")
        assert gm.controls == "GmControls" and "^^" in gm.screen
        await gm.press("E")
        assert "only a trial" in gm.screen
        await gm.press("escape")
        await gm.command("finish victory")
        await gm.choose("Yes")
        await gm.choose("Back to the editor")
        assert gm.page == "Editor"
    assert [path for path in home.rglob("*.toml") if "settings" not in path.name] == [file()]
    assert saved().location[0].trap[0].harm == {"piercing": 3}


async def test_the_outline_marks_flaws_and_deleting_a_scene_unlinks_it():
    own(
        ONE_OF_EACH.replace(
            'id = "blank"', 'id = "hello"\non = "enter"\nnext = ["talk"]\n[[scene]]\nid = "lost"'
        )
    )
    async with editing() as gm:
        await gm.press("S", "tab")
        assert gm.highlighted == " → talk" and "A dead end" in gm.screen
        await gm.press("tab")
        assert gm.highlighted == "lost" and "Nothing leads to it" in gm.screen
        await gm.press("tab", "enter")
        await gm.choose("Delete it")
        assert "hello" in gm.words
        await gm.choose("Yes")
        assert gm.page == "OutlinePage"
    assert saved().scene == (story.Scene("hello", "enter"), story.Scene("lost"))


async def test_lines_are_reordered_deleted_and_translated():
    own(ONE_OF_EACH.replace('{ text = "Hello" }', '{ text = "A" }, { text = "Б" }, { text = "C" }'))
    async with editing() as gm:
        await gm.press("S", "end", "enter", "shift+down", "t", *"А", "tab", "up", "t", "B", "tab")
        await gm.press("right", "down", "down", "X")
    texts = [line.text for line in saved().scenes["talk"].line]
    assert texts == [Localized("B", "Б"), Localized("A", "А")]
    assert [line.speaker for line in saved().scenes["talk"].line] == ["c", ""]


async def test_a_pack_is_made_and_holds_only_what_it_changes():
    async with playing() as gm:
        await gm.choose("Workshop", "Adventure editor", "Homebrew packs", "New pack")
        await gm.press("enter")
        await gm.choose("Creatures", "+ One of the game's")
        await gm.press(*"goblin", "enter")
        await fill(gm, "HP", "33")
        await gm.press("escape", "escape")
        await gm.choose("Callings", "+ New calling")
        await gm.press(*"Witch", "enter")
        await gm.choose("+ A level")
        await gm.press("escape", "escape", "escape", "escape")
    (path,) = packs.own_packs()
    book = packs.read(GAME, path).content.book
    assert (book.kinds["goblin"].hp, len(book.callings["witch"].level)) == (33, 2)
    assert '[[creature]]\nid = "goblin"\nhp = 33\n\n' in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_keeps_its_comments_whichever_way_it_was_saved(encoding):
    own()
    file().write_bytes(("# Моё\n" + ONE_OF_EACH).replace("\n", "\r\n").encode(encoding))
    draft = Draft(GAME, file())
    draft.replace(attrs.evolve(draft.adventure, level=2))
    draft.save()
    assert file().read_bytes().startswith("# Моё\r\n".encode()) and saved().level == 2
    assert list(adventures.own_folder().iterdir()) == [file()]


def test_what_another_program_wrote_meanwhile_is_kept_beside_the_file():
    own(ONE_OF_EACH)
    draft = Draft(GAME, file())
    draft.replace(attrs.evolve(draft.adventure, level=2))
    own(theirs := "# Theirs\n" + ONE_OF_EACH)
    draft.save()
    assert file().with_suffix(".toml.bak").read_text(encoding="utf-8") == theirs
    assert saved().level == 2


async def pressing_at_random(document, address, seed, presses):
    rng = Random(seed)
    keys = ["enter"] * 12 + ["down"] * 10 + ["up"] * 4 + ["escape", "tab", "right", "left"] * 2
    keys += [*"txuy1ж", "end", "shift+up", "shift+down", "f2", "backspace"]
    async with playing() as gm:
        for _press in range(presses):
            if len(gm.app.screen_stack) <= 2:
                await gm.app.push_screen(RecordForm(document, address))
            await gm.press(rng.choice(keys))
    document.save()
    assert type(document)(GAME, document.path).root == document.root


@pytest.mark.parametrize("address", [("scene", 1), ("creature", 0)], ids=str)
async def test_no_run_of_keys_in_the_forms_crashes_them_or_damages_the_file(address):
    own(ONE_OF_EACH)
    await pressing_at_random(Draft(GAME, file()), address, 0, 120)
