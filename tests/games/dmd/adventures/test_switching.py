import pytest
from attrs import evolve

from dungeons_tui.campaign import adventures, revising
from dungeons_tui.content.codec import PLAIN
from dungeons_tui.engine.dice.sources import Dice
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import Setup
from dungeons_tui.games.dmd.adventures import generating, references
from dungeons_tui.games.dmd.authoring import validation
from dungeons_tui.games.dmd.map.grid import grid_of
from dungeons_tui.games.dmd.model.adventure import Adventure
from tests.games.dmd.adventures.helpers import Table, say
from tests.games.dmd.helpers import GAME, entry, room

GREETING = {"id": "hello", "on": "enter", "set": ["met"], "coins": 5}


def wand(damage):
    return {
        "item": [entry("wand", kind="consumable", power="zap")],
        "spell": [entry("zap", damage={"fire": damage})],
    }


@pytest.mark.parametrize("ending", ["finish victory", "finish defeat", "retire"])
def test_after_any_ending_the_heroes_go_on_rested_and_with_their_goods(ending):
    table = Table("12.g").edit("Ann", hp=0, mana=1, coins=7, hand="sword", pack=("gem",))
    table.gm(ending).add("1..h", name="Second")
    assert table.phase == "free"
    ann = table.ann
    assert (ann.hp, ann.mana, ann.coins, ann.hand, ann.pack) == (20, 5, 7, "sword", ("gem",))
    assert table.names == ["Ann", "Bob", "Hob"]


def test_leaving_at_a_quiet_moment_is_no_rest():
    assert Table("1").edit("Ann", hp=3).add("1", name="Second").ann.hp == 3


def test_the_dead_are_carried_along_with_their_gear():
    table = Table("12").edit("Bob", hp=0, dead=True, pack=("gem",)).gm("finish victory")
    bob = table.add("1..", name="Second")["Bob"]
    assert (bob.dead, bob.hp, bob.pack, bob.place) == (True, 0, ("gem",), "hall")


def test_a_choice_that_is_left_open_waits_for_the_party_to_come_back():
    asks = [{"id": "ask", "option": [{"text": "Yes", "scene": "pay"}]}, {"id": "pay", "coins": 3}]
    table = Table("1", scene=asks).gm("scene ask").add("1", name="Second")
    assert table.view().questions == ()
    assert table.gm("revisit 1", "choose 1").ann.coins == 3


def test_a_check_that_was_never_rolled_does_not_follow_the_party():
    table = Table("1").gm("ask Ann dex 12")
    assert table.world.asked
    assert table.add("1", name="Second").world.asked == ()


def test_a_battle_or_a_request_is_no_quiet_moment():
    for table, cause in (
        (Table("1g").fight(), "Finish the battle"),
        (Table("1").do("try Ann fly", seat="Ann"), "requests"),
    ):
        with pytest.raises(RefusedError) as refused:
            table.add("1", name="Second")
        assert cause in say(refused.value.text)


def test_a_player_can_neither_bring_an_adventure_nor_go_back_to_one():
    table = Table("1").add("1", name="Second")
    with pytest.raises(RefusedError):
        table.add("1", name="Third", seat="Ann")
    assert "Test" not in table.refusal("revisit 1", seat="Ann")


def test_two_adventures_share_ids_of_places_scenes_flags_and_tags():
    table = Table("1g", scene=[GREETING]).gm("flag secret", "kill Gob", "note first")
    table.add("1..g", name="Second", scene=[GREETING])
    assert table.ann.coins == 10, "each adventure's own scene was played"
    assert (table.world.flags, table.gob.hp, table.gob.at) == (("met",), 20, (3, 0))
    assert table.world.notes_on("hall") == []


def test_an_earlier_adventure_is_found_as_it_was_left():
    table = Table("1.+g", scene=[GREETING], rooms=[room("vault", "..")])
    table.gm("paint pit 1,0", "damage Gob 4", "place gem 0,0", "note first", "flag secret")
    before = table.world
    table.add("1..g", name="Second").gm("note second", "revisit 1")
    world = table.world
    assert (world.creatures, world.flags, world.played) == (
        before.creatures,
        before.flags,
        before.played,
    )
    assert evolve(world.site("hall"), visits=1) == before.site("hall")
    assert [note.text.en for note in world.notes_on("hall")] == ["first"]
    assert [note.text.en for note in table.gm("revisit Second").world.notes_on("hall")] == [
        "second"
    ]


def test_the_party_goes_back_only_to_places_that_it_knows():
    table = Table("1", rooms=[room("yard"), room("vault")]).gm("send yard", "send hall")
    table.add("1", name="Second").sit("party")
    assert "vault" in table.refusal("revisit 1 vault")
    assert "Vault" not in repr(table.view("party").world)
    assert table.do("revisit test yard").ann.place == "yard"
    table.refuses("revisit 1", "in that adventure already")


def test_after_an_ending_the_party_can_stay_on():
    table = Table("1..").gm("put Ann 1,0", "finish victory").do("revisit 1", seat="party")
    assert (table.phase, table.ann.at) == ("free", (1, 0))


def test_a_follower_goes_along_and_answers_to_its_tag_only_at_home():
    joins, goes = {"id": "joins", "follow": ["n"]}, {"id": "goes", "remove": ["n"]}
    table = Table("1n", scene=[joins, goes]).gm("scene joins")
    follower = table["Ned"].id
    table.add("1.n", name="Second", scene=[goes]).gm("scene goes")
    assert [one.id for one in table.world.creatures if not one.hero] == [follower]
    assert table.gm("revisit 1", "scene goes").names == ["Ann"]


def test_an_item_keeps_its_meaning_when_the_next_adventure_uses_its_id():
    gift = {"id": "gift", "give": ["wand"]}
    table = Table("1", scene=[gift], **wand(3)).gm("scene gift")
    table.add("1", name="Second", scene=[gift], **wand(9)).gm("scene gift")
    for _adventure in range(2):
        book = table.game.content.book
        assert [book.powers[book.items[k].power].damage["fire"] for k in table.ann.pack] == [3, 9]
        table.gm("finish victory", "revisit 1")


def test_a_sequel_knows_an_item_that_it_has_copied_exactly():
    knows = {"id": "knows", "on": "enter", "needs": ["item:wand"], "coins": 5}
    table = Table("1", **wand(3)).edit("Ann", pack=("wand",))
    assert table.add("1", name="Second", scene=[knows], **wand(3)).ann.coins == 5


@pytest.mark.parametrize("path", adventures.bundled(GAME), ids=lambda path: path.stem)
def test_renaming_reaches_every_mention_of_an_id(path):
    whole = PLAIN.read(adventures.read(GAME, path).adventure, Adventure)
    named = (*references.named_entries(whole), *whole.location)
    renamed = references.renamed(whole, {(type(one), one.id): f"{one.id}-2" for one in named})
    assert [say(problem) for problem in validation.problems(GAME.compendium, renamed)] == []
    assert renamed.location[0].id == f"{whole.location[0].id}-2"


def test_players_learn_nothing_of_the_unseen_in_any_adventure():
    table = Table("1#g", rooms=[room("vault")])
    table.add("1#h", name="Second", rooms=[room("crypt")])
    for seat in ("Ann", "watch", "party"):
        view = table.view(seat)
        known = repr((view.world, view.content.adventure)) + table.heard(seat)
        assert [word for word in ("Gob", "Hob", "ault", "rypt") if word in known] == []


def test_the_ids_that_players_know_have_no_gap_for_the_unmet():
    table = Table("1#gh").add("1k", name="Second")
    assert table["Kob"].alias == 2


@pytest.mark.parametrize("style", generating.STOCKED)
def test_a_generated_adventure_can_be_walked_to_its_leader(style):
    game = adventures.game_for_setup(GAME, "")
    world = game.begin(Setup(), Dice()).world
    for seed in range(2):
        prepared = revising.generated(game, world, style, seed)
        made = prepared.game.using((prepared.number,))
        play = made.begin(Setup(), Dice())
        _camp, way, lair = made.content.adventure.location
        assert grid_of(play, way.id).joins(way.entrance, way.exit[1].at)
        assert grid_of(play, lair.id).joins(lair.entrance, lair.creature[-1].at)
        assert made.content.adventure.scene[0].subject == lair.creature[-1].tag
