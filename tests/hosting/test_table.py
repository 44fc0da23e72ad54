"""The live table, with no screen and no network."""

import asyncio
import stat

import pytest

from dungeons_tui.campaign.verify import verify
from dungeons_tui.content.files import DamagedError
from dungeons_tui.content.language import translator
from dungeons_tui.engine.errors import DungeonsError
from dungeons_tui.engine.state import WATCH
from dungeons_tui.hosting.admin import SeatAdmin
from dungeons_tui.hosting.guest import Guest
from dungeons_tui.profile.settings import Settings
from tests.hosting.conftest import PARTIES

say = translator("en")


class Person:
    def __init__(self, table, name):
        self.table, self.dismissed, self.notices = table, "", 0
        self.guest = Guest(name, self._notify, self._dismiss)
        self.admin = SeatAdmin(table, self.guest)
        table.join(self.guest)

    def _notify(self):
        self.notices += 1

    def _dismiss(self, why):
        self.dismissed = say(why)

    @property
    def view(self):
        return self.table.campaign.view(self.table.seat(self.guest))

    def chooses(self, text):
        """The action, to be taken later."""
        seen = self.view
        action = self.table.campaign.game.parse(text, seen)
        return lambda: self.table.act(self.guest, action, seen)

    def do(self, *texts):
        for text in texts:
            self.chooses(text)()

    def says(self, kind, text, **more):
        self.table.say(self.guest, kind, text, **more)

    @property
    def heard(self):
        said = [one for one in self.table.heard(self.guest) if one.kind != "notice"]
        return [say(one.tell()) for one in reversed(said)]


def everyone(table):
    return [Person(table, name) for name in ("gm", "Ann", "Bob")]


def refusal(callback, *arguments):
    with pytest.raises(DungeonsError) as caught:
        callback(*arguments)
    return say(caught.value.text)


async def settle(table):
    """Until no more moves are made for anybody."""
    last = None
    while last != table.campaign.journal.last:
        last = table.campaign.journal.last
        await asyncio.sleep(0.01)


def start_a_battle(gm):
    gm.do("create Rat 50 5 1", "battle allies", "order Ann 1")
    if gm.view.world[gm.view.world.fight.turn].name.en == "Bob":
        gm.do("end Bob")


@pytest.mark.parametrize("game", PARTIES)
async def test_every_seat_has_its_own_token_kept_privately_outside_the_save(host, game):
    table = host(game)
    invites = table.invites()
    assert set(invites) == {"gm", "watch", "open", "Ann", "Bob"}
    assert len(set(invites.values())) == 5
    assert all(len(bytes.fromhex(token)) * 8 >= 96 for token in invites.values())
    assert {name: table.seat_for(token) for name, token in invites.items()} == {
        n: n for n in invites
    }
    assert {table.seat_for(bad) for bad in ("", "gm", invites["Ann"][:-1], "ключ\udc80")} == {None}
    assert stat.S_IMODE((table.folder / "invites.toml").stat().st_mode) == 0o600
    saves = b"".join(file.read_bytes() for file in table.campaign.path.parent.iterdir())
    assert not any(token.encode() in saves for token in invites.values())


async def test_a_gm_at_the_hosting_terminal_has_no_invite(host):
    table = host()
    token, table.remote_gm = table.invites()["gm"], False
    assert (table.seat_for(token), "gm" in table.invites()) == (None, False)


async def test_a_restart_keeps_invites_preferences_and_talk(host):
    table = host()
    ann, invites = Person(table, "Ann"), table.invites()
    ann.admin.keep(Settings("ru", "light"))
    ann.says("chat", "See you on Friday")
    again = host()
    assert "closed the table" in ann.dismissed
    assert (again.invites(), again.seating["Ann"].settings) == (invites, Settings("ru", "light"))
    assert Person(again, "Bob").heard == ["[Ann] See you on Friday"]


async def test_a_weakened_token_is_refused_and_left_untouched(host):
    table = host()
    file = table.folder / "invites.toml"
    file.write_text(edited := file.read_text().replace(table.invites()["Ann"], "1234"))
    with pytest.raises(DamagedError):
        type(table)(table.campaign, remote_gm=True)
    assert file.read_text() == edited


async def test_a_player_acts_only_for_their_own_and_the_leader_for_the_party(host):
    gm, ann, bob = everyone(table := host())
    gm.admin.make_leader("Bob")
    assert refusal(ann.do, "buy Bob map") == "That is for another player."
    assert refusal(ann.do, "depart undead") == "The Leader decides that."
    assert refusal(Person(table, "watch").do, "buy Ann map") == "A watcher cannot act."
    assert table.awaited == ["Bob"]
    ann.do("buy Ann map")
    bob.do("depart undead")
    table.campaign.save()
    assert verify(table.campaign.path).sound


async def test_a_player_may_hold_several_heroes(host):
    gm, ann, bob = everyone(table := host())
    gm.admin.reassign(2, "Ann")
    ann.do("buy Ann map", "buy Bob map")
    assert (say(table.seating.title("Ann")), bob.view.seat) == ("Ann + Bob", WATCH)
    table.campaign.save()
    assert verify(table.campaign.path).sound


@pytest.mark.parametrize(
    "deed",
    [
        lambda admin: admin.pause(True),
        lambda admin: admin.hand_to_bot("Bob", True),
        lambda admin: admin.make_leader("Ann"),
        lambda admin: admin.reassign(2, "Ann"),
        lambda admin: admin.reissue("Bob"),
        lambda admin: admin.remove("Bob"),
        lambda admin: admin.admit(None, ""),
    ],
)
async def test_only_the_gm_runs_the_table(host, deed):
    table = host()
    for name in ("Ann", "watch", "open"):
        assert refusal(deed, Person(table, name).admin) == "Only the GM can do that."


async def test_a_new_connection_takes_the_seat_and_the_old_one_loses_its_rights(host):
    table = host()
    old, new = Person(table, "Ann"), Person(table, "Ann")
    assert "another terminal" in old.dismissed
    assert refusal(old.do, "buy Ann map") == "A watcher cannot act."
    table.leave(old.guest)
    assert table.at("Ann") == [new.guest]


async def test_reissuing_and_removing(host):
    gm, ann, bob = everyone(table := host())
    old = table.invites()
    gm.admin.reissue("Ann")
    gm.admin.remove("Bob")
    assert (ann.dismissed, bob.dismissed) == ("", "The GM has removed you from the table.")
    again = host()
    assert [again.seat_for(old[name]) for name in ("Ann", "Bob", "gm")] == [None, None, "gm"]


async def test_a_pause_stops_players_but_not_the_gm_or_talk(host):
    gm, ann, _bob = everyone(host())
    gm.admin.pause(True)
    assert refusal(ann.do, "buy Ann map") == "The GM has paused the game."
    gm.do("buy Ann map")
    ann.says("chat", "Tea?")
    gm.admin.pause(False)
    ann.do("sell Ann map")


async def test_two_actions_at_once_are_applied_in_order(host):
    _gm, ann, bob = everyone(host())
    first, second = ann.chooses("buy Ann map"), bob.chooses("buy Bob map")
    first()
    second()
    assert [len(one.goods) for one in ann.table.campaign.game.summary(ann.view).members] == [1, 1]


async def test_an_action_for_a_turn_that_has_passed_is_refused(host):
    gm, ann, _bob = everyone(table := host("dmd"))
    start_a_battle(gm)
    late = ann.chooses("end Ann")
    gm.do("end Ann")
    while table.awaited != ["Ann"]:  # round to her next turn, where the same words would be legal
        gm.do(f"end #{gm.view.world.fight.turn}")
    assert "moved on" in refusal(late)


async def test_an_action_at_a_creature_that_has_gone_is_refused(host):
    gm, _ann, _bob = everyone(host("dmd"))
    gm.do("create Rat 5 5")
    late = gm.chooses("damage Rat 3")
    gm.do("remove Rat", "create Rat 5 5")
    assert "moved on" in refusal(late)


async def test_a_player_undoes_only_their_own_action_that_rolled_and_revealed_nothing(host):
    gm, ann, bob = everyone(table := host("dmd"))
    ann.do("drop Ann ration")
    assert refusal(table.undo, bob.guest) == "That is for another player."
    table.undo(ann.guest)
    ann.do("search Ann")
    assert "roll of the dice" in refusal(table.undo, ann.guest)
    ann.do("explore Ann")
    assert "cannot be unseen" in refusal(table.undo, ann.guest)
    table.undo(gm.guest)


async def test_talk_reaches_only_its_hearers_survives_undo_and_rolls_no_game_die(host):
    gm, ann, bob = everyone(table := host())
    ann.do("buy Ann map")
    ann.says("whisper", "I have the map", to="Bob")
    bob.says("speech", "[b]Onward!\x1b[2J", speaker="Bob")
    gm.says("roll", "1d2+10")
    table.undo(gm.guest)
    assert bob.heard[:2] == ["[Ann → Bob] I have the map", "Bob: “[b]Onward![2J”"]
    assert gm.heard[0] == "Bob: “[b]Onward![2J”"
    assert gm.heard[1][-2:] in ("11", "12")
    assert table.campaign.state.dice == 0


async def test_limits_of_talk(host):
    table = host()
    ann = Person(table, "Ann")
    assert "from 1 to 400" in refusal(ann.says, "chat", "a" * 401)
    assert "not admitted" in refusal(Person(table, "open").says, "chat", "Let me in")
    for _message in range(8):
        ann.says("chat", "again")
    assert "at most 8 messages" in refusal(ann.says, "chat", "again")


@pytest.mark.parametrize("game", PARTIES)
async def test_a_newcomer_gets_a_seat_and_an_invite_once_the_gm_admits_them(host, game):
    gm, _ann, _bob = everyone(table := host(game))
    newcomer, spec = Person(table, "open"), PARTIES[game][0].replace("Ann", "Cy")
    newcomer.admin.propose(spec.replace("Cy", "Di"))
    newcomer.admin.propose(spec)
    assert "Nobody is waiting" in refusal(gm.admin.admit, newcomer.guest, spec.replace("Cy", "Di"))
    gm.admin.admit(newcomer.guest, spec)
    [who] = newcomer.view.seat.heroes
    assert table.campaign.game.seats.roster(newcomer.view.world)[who] == "Cy"
    assert table.seat_for(table.invites()["Cy"]) == newcomer.guest.name == "Cy"
    table.undo(gm.guest)
    assert newcomer.view.seat == WATCH


async def test_a_player_whose_hero_died_runs_a_companion_or_makes_the_next(host):
    gm, ann, _bob = everyone(table := host("dmd"))
    gm.do("create Rex 9 11 2 ally", "set Rex follows yes")
    [rex] = ann.admin.free_companions()
    assert refusal(ann.admin.propose, "Cy:bard") == "You have a living hero."
    assert "hero has died" in refusal(ann.admin.run_companion, rex)
    gm.do("kill Ann")
    ann.admin.run_companion(rex)
    ann.do("say Rex Woof")
    assert ann.view.world[rex].max_hp == 9
    ann.admin.propose("Cy:bard")
    gm.admin.admit(ann.guest, "Cy:bard")
    ann.do("search Cy")
    table.campaign.save()
    assert verify(table.campaign.path).sound


async def test_what_the_gm_typed_reaches_no_player(host):
    gm, ann, _bob = everyone(table := host("delve"))
    gm.do("fix 1")
    assert next(table.campaign.history(gm.view.seat)).action == "fix 1"
    assert next(table.campaign.history(ann.view.seat)).action == ""


async def test_a_bot_plays_an_absent_hero_until_its_player_is_back(host):
    table = host("dmd")
    gm = Person(table, "gm")
    start_a_battle(gm)
    assert table.awaited == ["Ann"]
    gm.admin.hand_to_bot("Ann", True)
    await settle(table)
    assert table.awaited != ["Ann"]
    assert table.seating.leader == "Bob"
    Person(table, "Ann")
    assert not table.seating["Ann"].bot


async def test_rolling_automatically_is_each_players_own_choice(host):
    gm, ann, _bob = everyone(table := host())
    table.campaign.command("depart undead", gm.view.seat)
    table.campaign.command("path Ann", gm.view.seat, [1])  # an obstacle for everybody
    ann.admin.roll_for_me(True)
    assert table.awaited == ["Ann", "Bob"]
    await settle(table)
    assert table.awaited == ["Bob"]
