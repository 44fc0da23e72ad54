"""The GM and the adventure have random tables."""

import pytest

from dungeons_tui.engine.dice.sources import RealDice
from tests.games.dmd.helpers import Scenario, entry

NIGHT = entry("night", row=[{"text": "Frogs", "weight": 3}, {"text": "A purse", "scene": "purse"}])
STORY = {"table": [NIGHT], "scene": [{"id": "purse", "coins": 5}, {"id": "camp", "draw": "night"}]}


@pytest.mark.parametrize("rows", ["2x Rain; Fog;; Sun", "2× Rain\n\nFog\nSun"])
@pytest.mark.parametrize(("face", "row"), [(1, "Rain"), (2, "Rain"), (3, "Fog"), (4, "Sun")])
def test_a_row_has_as_many_faces_as_its_weight(rows, face, row):
    table = Scenario().do(f"chart Weather {rows}").do("draw weather", face)
    assert (table.told, table.heard("party")) == (f"Weather: [{face}] {row}", "")


def test_players_hear_only_the_row_and_only_aloud():
    table = Scenario(**STORY).do("chart Weather Rain; Fog")
    assert table.heard("party") == ""
    for seat in ("Ann", "party", "watch"):
        assert not any(word in repr(table.view(seat)) for word in ("Weather", "Rain", "Frogs"))
    assert table.do("draw Weather aloud", 2).heard("Ann") == "Fog"
    assert "Weather" not in repr(table.play("draw Weather", RealDice()).view("Ann"))


def test_a_rows_scene_is_played_unless_the_roll_is_secret():
    table = Scenario(**STORY)
    assert table.do("draw night", 4).ann.coins == 0
    assert table.do("draw night aloud", 4).ann.coins == 5
    assert table.do("scene camp", 4).ann.coins == 10
    assert table.do("scene camp", 3).heard("Ann") == "Frogs"


def test_a_table_is_rewritten_and_deleted():
    table = Scenario().gm("chart Weather Rain; Fog", "chart weather Hail; Snow")
    assert "Hail" in table.do("draw Weather", 1).told
    table.do("chart Weather").refuses("draw Weather", "there is no")


@pytest.mark.parametrize("rows", ["", "Rain", "100x Rain; Fog", "999999999x Rain; Fog"])
def test_a_table_that_cannot_be_rolled_is_refused(rows):
    Scenario().refuses(f"chart Weather {rows}", "at least 2 rows")
