"""A pack may use an id that its game gained later, and keeps its meaning."""

from tests.content.packs.helpers import packed

MITE = (
    'id = "rust-mite", name = "Mite", about = "Old.", level = 1, nature = "animal", hp = 3, die = 4'
)


def test_a_whole_monster_or_trap_is_in_the_first_dungeon_as_its_pack_wrote_it():
    trap = 'id = "steam-valve", name = "Valve", about = "Old."'
    content = packed("delve", f"monster = [{{ {MITE} }}]\ntrap = [{{ {trap} }}]").content
    mite, valve = content.monster[-1], content.trap[-1]
    assert (mite.id, mite.min_depth, mite.regions, mite.hp) == ("rust-mite", 0, (), 3)
    assert (valve.id, valve.min_depth, valve.regions) == ("steam-valve", 0, ())


def test_an_id_that_is_now_in_another_table_is_free():
    content = packed(
        "delve", f"monster = [{{ {MITE.replace('rust-mite', 'steam-valve')} }}]"
    ).content
    assert "steam-valve" in content.monsters and "steam-valve" not in content.places


def test_a_part_of_an_entry_changes_the_later_one():
    mite = packed("delve", 'monster = [{ id = "rust-mite", hp = 30 }]').content.monsters[
        "rust-mite"
    ]
    assert (mite.hp, mite.name.en) == (30, "Rust Mite") and mite.min_depth
