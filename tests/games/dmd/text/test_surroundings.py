from tests.games.dmd.helpers import Scenario, entry, say


def test_only_the_gm_reads_a_creatures_features_and_stages_and_once_for_a_kind():
    rat = entry(
        "rat",
        hp=4,
        defence=5,
        feature=[{"name": "Swarm", "text": "It bites twice beside another rat."}],
        stage=[{"at": 50, "trait": "cornered", "text": "It squeals."}],
    )
    placed = [{"kind": "rat", "at": [x, 0]} for x in (2, 3)]
    table = Scenario("1...", creature=[rat], effect=[entry("cornered")], here={"creature": placed})
    gm, player = (
        "\n".join(map(say, table.game.rules.describe(table.view(seat)))) for seat in ("gm", "Ann")
    )
    assert gm.count("Swarm: It bites twice beside another rat.") == gm.count("Cornered") == 1
    assert "Swarm" not in player
    assert "Cornered" not in player
