"""New names are judged by how they look, and campaigns that hold such names still play."""

import pytest

from dungeons_tui.campaign import campaign, opening

TRAITS = {"expedition": "human:mage", "delve": "mage", "dmd": "mage"}


def heroes(game, *names):
    return [word for name in names for word in ("--hero", f"{name}:{TRAITS[game]}")]


@pytest.mark.parametrize("game", TRAITS)
@pytest.mark.parametrize(
    ("name", "because"), [("\u200b", "empty"), ("Ann\u200b", "taken"), ("ГМ", "reserved")]
)
def test_a_blank_taken_or_reserved_name_is_refused(dungeons, game, name, because):
    assert because in dungeons("new", game, "bad", *heroes(game, "Ann", name)).err
    dungeons.out("new", game, "good", *heroes(game, "Ann"))
    assert because in dungeons("act", "good", f"recruit {name}:{TRAITS[game]}", "--seat", "gm").err


@pytest.mark.parametrize("game", TRAITS)
def test_an_old_campaign_with_such_names_plays_on(dungeons, monkeypatch, home, game):
    names = ("K'tesh", "K’tesh", "ГМ", "\u200b")
    with monkeypatch.context() as lenient:
        lenient.setattr(opening, "roster_refusal", lambda *_rosters: None)
        dungeons.out("new", game, "old", *heroes(game, *names))
    for hp, name in enumerate(names, 1):
        dungeons.out("act", "old", f"set {name} hp {hp}", "--seat", "gm")
    assert [one["hp"] for one in dungeons.json("show", "old")["heroes"]] == [1, 2, 3, 4]
    dungeons.out("verify", "old")
    old = campaign.Campaign.open(home / "saves" / "old.toml", to_write=False)
    assert len({old.seat(name) for name in names}) == len(names)
