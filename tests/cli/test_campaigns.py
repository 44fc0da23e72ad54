import json

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.storage import paths
from tests.campaign.helpers import create, edit, files_in


def actions(shown):
    return {action["text"]: action for action in shown["actions"]}


def test_new_makes_a_ready_party_in_town_by_name_or_by_path(dungeons, tmp_path):
    for save, path in (
        ("tale", paths.save_path("tale")),
        ("far/tale.toml", tmp_path / "far/tale.toml"),
    ):
        assert path.name in dungeons.out("new", "expedition", save)
        shown = dungeons.json("show", path)
        assert (shown["game"], shown["phase"], shown["over"]) == ("expedition", "town", False)
        assert len(shown["heroes"]) == 4


def test_new_records_its_options(dungeons):
    dungeons.out("new", "expedition", "tale", "--seed", -5, "--house", "town-rest", "--ironman")
    campaign = Campaign.open(paths.save_path("tale"), to_write=False)
    assert (campaign.header.seed, campaign.state.world.house_rules) == ("-5", ("town-rest",))
    dungeons.out("act", "tale", "depart")
    assert "Ironman" in dungeons("act", "tale", "undo").err


def test_campaigns_without_a_seed_get_different_ones(dungeons):
    for name in "ab":
        dungeons.out("new", "expedition", name)
    assert len({Campaign.open(path, to_write=False).header.seed for path in paths.saves()}) == 2


def test_show_gives_heroes_and_actions_with_refusals_and_odds(dungeons, tale):
    shown = dungeons.json("show", "tale")
    assert shown["heroes"][0].items() >= {"name": "Brog", "hp": 8, "max_hp": 8, "gold": 3}.items()
    torch, lantern = (actions(shown)[f"buy Brog {ware}"] for ware in ("torch", "lantern"))
    assert "Torch" in torch["label"] and torch["refusal"] is None and "odds" not in torch
    assert "3 coins" in lantern["refusal"]
    dungeons.out("act", "tale", "depart undead")
    dungeons.out("act", "tale", "path Brog", "--dice", 1)
    odds = actions(dungeons.json("show", "tale"))["cross Brog"]["odds"]
    assert (odds["success"], odds["death"]) == (0.5, 0)
    assert "success 50%, HP lost ≈" in dungeons.out("show", "tale")


def test_show_as_text_lists_the_party_and_only_allowed_actions(dungeons, tale):
    text = dungeons.out("show", "tale")
    assert "Brog, Leader, Orc Warrior · 8/8 HP" in text
    assert "buy Brog torch" in text and "buy Brog lantern" not in text


def test_act_takes_its_text_whole_or_word_by_word(dungeons, tale):
    assert "Torch" in dungeons.out("act", "tale", "buy Brog torch")
    assert "Map" in dungeons.out("act", "tale", "buy", "mira", "map")
    assert [hero["gold"] for hero in dungeons.json("show", "tale")["heroes"]] == [1, 1]
    assert dungeons.out("act", "tale", "undo") == "undo buy Mira map\n"
    assert dungeons.json("act", "tale", "redo")["action"] == "redo buy Mira map"


@pytest.mark.parametrize(
    "name", ["Sir Odo", "O'Neil", 'The "Axe"', "a/b\\c", "[b]{x}%s", "Ёжик", "龍", "Zoë: II"]
)
def test_any_hero_name_is_shown_as_typed_and_works_as_a_word_and_a_seat(dungeons, name):
    dungeons.out("new", "expedition", "tale", "--hero", f"{name}:orc:warrior")
    assert name in dungeons.out("act", "tale", "buy", name, "torch", "--seat", name)
    shown = dungeons.json("show", "tale")
    assert shown["heroes"][0]["name"] == name
    dungeons.out("act", "tale", next(text for text in actions(shown) if text.startswith("sell")))
    assert name in dungeons.out("log", "tale")
    dungeons.out("verify", "tale")


def test_a_campaign_named_like_a_path_in_the_app_is_found_by_that_name(dungeons):
    create("AC/DC").close()
    assert dungeons.out("show", "AC/DC").startswith("AC/DC · ")


def test_a_seat_is_offered_only_what_it_may_do(dungeons, tale):
    def allowed(seat):
        shown = actions(dungeons.json("show", "tale", "--seat", seat))
        return {text for text, action in shown.items() if action["refusal"] is None}

    assert allowed("watch") == set()
    assert allowed("party") == allowed("gm") == allowed("Brog") | allowed("mira")
    assert "buy Mira torch" in allowed("Mira") - allowed("Brog")
    assert "depart" in allowed("Brog") - allowed("Mira")


@pytest.fixture
def at_an_obstacle(dungeons, tale):
    dungeons.out("act", "tale", "depart undead")
    dungeons.out("act", "tale", "path Brog", "--dice", 1)


@pytest.mark.parametrize(("dice", "success", "hp"), [("4", True, 8), ("3, 5", False, 3)])
def test_real_dice_decide_a_check(dungeons, at_an_obstacle, dice, success, hp):
    events = dungeons.json("act", "tale", "cross Brog", "--dice", dice)["events"]
    assert (events[0]["kind"], events[0]["success"]) == ("check", success)
    assert all(event["kind"] and event["text"] for event in events)
    assert dungeons.json("show", "tale")["heroes"][0]["hp"] == hp


def test_too_few_dice_leave_a_question_for_the_next_command(dungeons, at_an_obstacle):
    assert "Roll a d6" in dungeons.out("act", "tale", "cross Brog", "--dice", 1)
    assert "Answer first" in dungeons("act", "tale", "cross Mira").err
    assert dungeons.json("act", "tale", "die 5")["questions"] == []
    assert dungeons.json("show", "tale")["heroes"][0]["hp"] == 3
    dungeons.out("verify", "tale")


def test_spare_dice_are_named_and_not_kept(dungeons, at_an_obstacle):
    result = dungeons("act", "tale", "cross Brog", "--dice", "6,2,3", "--json")
    assert (result.status, result.err) == (0, "These dice were not needed: 2,3.\n")
    assert json.loads(result.out)["events"][0]["success"]
    dungeons.out("verify", "tale")


@pytest.mark.parametrize("dice", ["7", "0", "1,7"])
def test_an_impossible_face_changes_nothing(dungeons, at_an_obstacle, tmp_path, dice):
    before = files_in(tmp_path)
    result = dungeons("act", "tale", "cross Brog", "--dice", dice)
    assert result == (2, "", f"A d6 cannot show {dice[-1]}.\n")
    assert files_in(tmp_path) == before


def test_a_real_dice_campaign_asks_for_every_die(dungeons):
    dungeons.out("new", "expedition", "tale", "--real-dice", "--hero", "Brog:orc:warrior")
    assert "Roll a d6" in dungeons.out("act", "tale", "depart")
    assert list(actions(dungeons.json("show", "tale"))) == [f"die {n}" for n in range(1, 7)]
    assert dungeons("act", "tale", "die 7").status == 2
    assert dungeons.json("act", "tale", "die 2")["phase"] == "pathfinding"
    assert dungeons.json("act", "tale", "path Brog", "--dice", 6)["phase"] == "halt"
    dungeons.out("act", "tale", "onward")
    dungeons.out("auto", "tale", "--steps", 1000)
    assert dungeons.json("show", "tale")["over"]
    dungeons.out("verify", "tale")


@pytest.mark.parametrize("bot", ["plain", "random"])
def test_auto_takes_that_many_actions_or_stops_at_the_end(dungeons, tale, bot):
    for steps, entries in ((0, 1), (3, 4)):
        dungeons.out("auto", "tale", "--steps", steps, "--bot", bot)
        assert f"Entries: {entries};" in dungeons.out("verify", "tale")
    dungeons.out("auto", "tale", "--steps", 100_000, "--bot", bot)
    shown = dungeons.json("show", "tale")
    assert shown["over"] and shown["actions"] == []
    assert "Score" in dungeons.out("show", "tale")
    assert dungeons("act", "tale", "depart") == (2, "", "The campaign is over.\n")


def test_a_new_feat_is_printed_with_the_ending_and_is_no_warning(dungeons):
    dungeons.out("new", "expedition", "tale", "--hero", "Ann:orc:warrior")
    for move in ("fix 6 6 6 6", "depart undead", "path Ann", *["onward"] * 3, "all", "home"):
        dungeons.out("act", "tale", move, "--seat", "gm")
    assert dungeons.out("act", "tale", "retire").endswith("New feats: First blood.\n")


def test_the_log_tells_what_was_played_and_not_what_was_undone(dungeons, tale):
    told = dungeons.out("act", "tale", "buy Brog torch")
    before = dungeons.out("log", "tale")
    assert before.startswith("tale · Expedition\n") and before.endswith(told)
    told = dungeons.out("act", "tale", "buy Mira map")
    later = dungeons.out("log", "tale", "--seat", "watch", "--format", "text")
    assert later.endswith(before[before.index("The party gathers") :] + told)
    dungeons.out("act", "tale", "undo")
    assert dungeons.out("log", "tale") == before


def test_a_damaged_journal_fails_verify_and_the_log_owns_up_to_the_gap(dungeons, tale):
    dungeons.out("act", "tale", "buy Brog torch")
    dungeons.out("act", "tale", "buy Mira map")
    edit(paths.journal_of(tale), "torch", "t0rch")
    assert dungeons("verify", "tale") == (1, "", "Journal entry 2 is missing or damaged.\n")
    log = dungeons("log", "tale")
    assert "Map" in log.out and "start of the chronicle is missing" in log.err


def test_restore_brings_back_everything_that_was_played(dungeons, tale):
    dungeons.out("auto", "tale", "--steps", 5)
    sound = tale.read_bytes()
    tale.write_bytes(sound[:100])
    assert "tale.toml.damaged" in dungeons.out("restore", "tale")
    assert tale.read_bytes() == sound
    tale.unlink()
    dungeons.out("restore", "tale")
    assert tale.read_bytes() == sound


def test_an_open_campaign_can_be_read_but_not_played(dungeons, tale):
    with Campaign.open(tale):
        for reader in ("show", "log", "verify"):
            dungeons.out(reader, "tale")
        for writer in (("act", "tale", "depart"), ("auto", "tale", "--steps", 1)):
            result = dungeons(*writer)
            assert result.status == 2 and "locked" in result.err


def test_damaged_settings_are_named_and_do_not_stop_a_command(dungeons, tale):
    (paths.config_folder() / "settings.toml").write_text('language = "de"')
    result = dungeons("show", "tale")
    assert result.status == 0 and "Brog" in result.out
    assert "settings.toml is damaged" in result.err
