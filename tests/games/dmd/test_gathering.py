"""Taking all the loot at one go."""

from tests.games.dmd.helpers import Scenario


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
