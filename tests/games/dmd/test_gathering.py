"""Taking all the loot at one go."""

from tests.games.dmd.helpers import Scenario, say


def after_a_battle(plan):
    table = Scenario(plan, seat="party")
    for name in ("Gob", "Hob"):
        table.gm(f"grant {name} gem", f"grant {name} coins 3", f"kill {name}")
    return table


def test_every_body_is_walked_to_and_looted():
    table = after_a_battle("g..1...h").do("gather Ann")
    assert (table["Ann"].pack.count("gem"), table["Ann"].coins, table["Ann"].at[0]) == (2, 6, 6)
    table.refuses("gather Ann", "no loot")


def test_a_body_that_the_party_has_not_seen_is_left():
    table = after_a_battle("g.1.#.h").do("gather Ann")
    assert (table["Ann"].coins, table["Hob"].coins) == (3, 3)


def test_the_loot_is_listed_with_like_things_counted_together():
    offer = after_a_battle("g.1.h").offer("gather Ann")
    assert "Gem ×2, 6 coins" in say(offer.action.explain(offer.view))


def test_a_pile_is_listed_in_full_apart_from_its_row():
    table = Scenario("1").gm("grant Ann gem").do("drop Ann gem")
    offer = table.offer("take Ann")
    assert say(offer.action.explain(offer.view)) == "Gem"
