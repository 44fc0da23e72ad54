"""`--depth` in `new` and `sim`."""

import pytest


def test_new_begins_at_that_depth(dungeons):
    dungeons.out("new", "delve", "deep", "--depth", 4)
    assert dungeons.json("show", "deep")["depth"] == 4


@pytest.mark.parametrize("command", [("new", "GAME", "deep"), ("sim", "GAME", "--runs", 1)])
@pytest.mark.parametrize(
    ("game", "depth", "cause"), [("delve", 6, "from 1 to 5"), ("expedition", 2, "Only Delve")]
)
def test_a_depth_that_the_game_lacks_is_refused(dungeons, command, game, depth, cause):
    result = dungeons(command[0], game, *command[2:], "--depth", depth)
    assert result.status and cause in result.err
