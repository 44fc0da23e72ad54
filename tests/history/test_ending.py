"""The story of a finished run, from scripted dice, and the campaigns that follow it."""

import asyncio
from fractions import Fraction

import pytest

from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.content.language import translator
from dungeons_tui.engine.errors import RefusedError
from dungeons_tui.engine.game import Setup
from dungeons_tui.engine.reports import Summary
from dungeons_tui.engine.run_story import Fall, Kill, Rolled
from dungeons_tui.engine.state import GM, PARTY
from dungeons_tui.games.delve.text import run_story as delve_story
from dungeons_tui.games.delve.text.events import Fell, Hurt, Overcome
from dungeons_tui.games.delve.text.notes import Note
from dungeons_tui.games.dmd.text import run_story as dmd_story
from dungeons_tui.games.registry import load_game
from dungeons_tui.history.ending import added_up
from dungeons_tui.hosting.table import HostedTable
from dungeons_tui.seat.finished_run import FinishedRun
from dungeons_tui.seat.local import Session
from dungeons_tui.storage import paths
from dungeons_tui.storage.save import Options
from dungeons_tui.textmode.guest import TextGuest
from dungeons_tui.textmode.interpreter import Interpreter
from tests.games.delve.helpers import Scenario
from tests.games.dmd.helpers import duel

say = translator("en")

# Ann has 6 HP and no bonus. She fails to cross on a 3, beats one minion, and dies to the Boss.
LAST_TRIP = (
    "depart greenskins", "path Ann | 3", "all | 3 1", "onward | 6", "onward | 3", "all | 4",
    "onward", "all | 5", "undo", "all | 1 6",
)  # fmt: skip
SHORTEST = {
    "expedition": ("depart greenskins", "path Ann", "home"),
    "delve": ("descend", "home"),
    "dmd": ("dismiss",),
}


@pytest.fixture
def played():
    made = []

    def play(game, setup, *moves, **options):
        path = paths.save_path("Tale")
        made.append(campaign := Campaign.create(path, load_game(game), setup, Options(**options)))
        for text, _bar, faces in (move.partition("|") for move in moves):
            campaign.command(text.strip(), PARTY, [int(face) for face in faces.split()])
        return campaign

    yield play
    for campaign in made:
        campaign.close()


def read(campaign, seat=PARTY):
    return FinishedRun(Session(campaign, seat)).read()


def test_a_newcomer_who_takes_a_dead_heros_name_has_a_record_of_their_own(played):
    campaign = played("expedition", Setup(("Ann:human:priest", "Bob:orc:warrior")))
    for text in ("set Ann hp 0", "replace Ann Cy", "set Bob hp 0", "replace Bob Ann"):
        campaign.command(text, GM)
    for text in ("depart greenskins", "set Cy hp 0", "set Ann hp 0"):
        campaign.command(text, GM)
    falls = {one.name: len(one.falls) for one in read(campaign).ending.heroes}
    assert falls == {"Cy": 1, "Ann": 1, "Ann (1)": 1, "Bob": 1}


def test_a_lost_trip_is_told_without_the_blow_that_was_undone(played):
    campaign = played("expedition", Setup(("Ann:human:priest",)), *LAST_TRIP)
    ending, trip = read(campaign).ending, campaign.state.world.trip
    names = campaign.game.content.scenery
    [ann], [leg] = ending.heroes, ending.route
    assert (ann.kills, ann.dealt, ann.taken, ann.falls) == (1, 1, 1 + 6, [names[trip.boss]])
    assert (say(leg.name), leg.kills) == (say(names[trip.place]), [(names[trip.minions], 1)])
    assert (ending.best.face, ending.worst.face, ending.worst.chance) == (4, 3, Fraction(1, 2))
    assert ending.luck[:3] == (3, 1, Fraction(1, 2) + Fraction(1, 2) + Fraction(1, 3))
    assert ending.faces == [1, 0, 2, 1, 0, 0]


def test_luck_is_judged_by_the_first_throw():
    rerolled = Rolled("Ann", "", 6, face=6, first=1, success=True, needs=4)
    passed = rerolled._replace(first=6)
    luck = added_up([passed] * 60 + [rerolled] * 40, Summary("", "", ())).luck
    # 60 of 100 even chances is two standard deviations above the mean.
    assert (luck.got, luck.expected, round(luck.luckier_than, 3)) == (60, 50, 0.977)


def test_what_happened_in_a_vision_is_no_part_of_the_story():
    view = Scenario("mage").view
    [spell] = (key for key, one in view.content.spells.items() if one.effect.kind == "vision")
    events = [
        Overcome("undead-1", "slain"),
        Note("cast", "Ann", things=(spell,)),
        Hurt("Ann", "pit", (6,), (6,), 6, 0),
        Fell("Ann"),
    ]
    names = view.content.names
    assert delve_story.facts(events, view)[-1] == Fall("Ann", names["pit"])
    assert delve_story.facts([*events, Note("recalled")], view) == [Kill(names["undead-1"])]


def test_the_story_can_be_told_whatever_was_used_even_as_a_keepers_bait():
    view = Scenario("mage").view
    used = [Note("used", "Ann", things=(ware,)) for ware in view.content.wares]
    kill = Kill(view.content.names["undead-1"])
    assert delve_story.facts([*used, Overcome("undead-1", "slain")], view) == [kill]


def test_a_knockout_in_dmd_goes_to_whoever_struck():
    table = duel(gob={"hp": 5}).do("attack Ann Gob", 15)
    [kill] = (fact for fact in dmd_story.facts(table.events, table.view()) if type(fact) is Kill)
    assert (say(kill.foe), kill.who) == ("Gob", "Ann")


def test_a_player_is_not_told_of_a_secret_roll(played):
    campaign = played("dmd", Setup(("Ann:fighter",)))
    campaign.command("dismiss", GM)
    campaign.command("check Ann str 10 secret", GM, [20])
    campaign.command("retire", GM)
    assert read(campaign, GM).ending.best.face == 20
    assert read(campaign, campaign.seat("Ann")).ending.best is None


@pytest.mark.parametrize(
    ("game", "setup"),
    [
        ("expedition", Setup(("Ann (f):elf:mage", "Bob:orc:thief"), ("stake-limit",))),
        ("delve", Setup(depth=2, house_rules=("slip-past",))),
        ("delve", Setup(("Ann:mage", "Bob:monk", "Cy:druid", "Di:hunter"))),
        ("dmd", Setup()),
    ],
)
def test_the_same_party_sets_out_as_it_first_did(played, game, setup):
    campaign = played(game, setup, ironman=True)
    first = campaign.game.rules.run_story().founders(campaign.view(PARTY))
    goods = [(one.name, one.goods) for one in campaign.game.summary(campaign.view(PARTY)).members]
    for text in (*SHORTEST[game], "retire"):
        campaign.command(text, GM if game == "dmd" else PARTY, [6] if "path" in text else None)
    run = read(campaign)
    with run.begin(run.rematches[-1], "en") as again:
        view, party = again.view(PARTY), again.game.party
        assert again.game.rules.run_story().founders(view) == first
        assert [(one.name, one.goods) for one in again.game.summary(view).members] == goods
        assert party.house_rules(view.world) == setup.house_rules
        assert party.genders(view.world) == party.genders(campaign.state.world)
        assert again.game.rules.standing(view).depth == run.game.rules.standing(run.view).depth
        assert (again.title, again.header.options.ironman) == ("Tale 2", True)
        assert again.header.seed != campaign.header.seed


def test_there_is_no_story_before_the_end(played):
    with pytest.raises(RefusedError):
        read(played("delve", Setup()))


def test_line_mode_tells_the_story_once_and_plays_again(played):
    campaign, lines = played("expedition", Setup(("Ann:human:priest",)), *LAST_TRIP), []
    interpreter = Interpreter(Session(campaign, PARTY), say, lines.append)
    interpreter.open()
    interpreter.take("")
    assert lines.count("Checks passed: 1 of 3. The odds promised 1.3.") == 1
    interpreter.take("/again")
    with interpreter.ending.rematch as again:
        assert (again.title, again.over) == ("Tale 2", False)


async def test_a_guest_in_line_mode_asks_for_the_story_and_cannot_begin_a_campaign(played):
    campaign = played("expedition", Setup(("Ann:human:priest",)), *LAST_TRIP)
    table, lines = HostedTable(campaign, remote_gm=True), []
    soon = asyncio.get_running_loop().call_soon
    guest = TextGuest(table, "watch", "en", lines.append, soon, lines.append)
    guest.open()
    guest.take("/again")
    guest.take("/story")
    async with asyncio.timeout(30):
        while "Checks passed: 1 of 3. The odds promised 1.3." not in lines:
            await asyncio.sleep(0.01)
    assert not paths.save_path("Tale 2").exists()
    table.close()
