import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dungeons_tui.campaign import manage
from dungeons_tui.campaign.campaign import Campaign
from dungeons_tui.campaign.verify import verify
from dungeons_tui.engine.state import GM
from dungeons_tui.storage import journal, patch, paths
from dungeons_tui.storage.journal import Entry, Journal, digest, digest_after
from tests.campaign.helpers import (
    OPENING,
    create,
    edit,
    kill,
    notices,
    play,
    played,
    put_journal,
    read_without_opening,
    rewrite_entry,
    say,
    standing,
)

SHOPPING = ("buy Brog torch", "sell Brog torch")

# Signs that need escaping in TOML, or that some readers take for the end of a line.
texts = st.text('a .=#}"\\\0\n\r\x7f\x85\u2028я𠮷', max_size=6)
values = st.recursive(
    st.integers() | st.booleans() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)
tables = st.dictionaries(st.sampled_from("abc"), values)
examples = settings(
    max_examples=60,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)


def goes_on(path):
    """The campaign takes another action, after which its journal is in order again."""
    with Campaign.open(path) as campaign:
        campaign.play_bot_move(campaign.game.bot("plain"), GM)
    reopened = read_without_opening(path)
    return reopened.state == campaign.state and not reopened.notices and verify(path).sound


@examples
@given(tables, tables)
def test_a_patch_leads_both_ways(old, new):
    changes = patch.diff(old, new)
    assert patch.apply(changes, old) == new
    assert patch.apply(patch.reverse(changes), new) == old


@examples
@given(st.lists(values, min_size=4, max_size=6), st.lists(values, max_size=3))
def test_a_list_that_grows_or_shrinks_at_its_end_is_not_written_whole(items, more):
    short, long = {"a": items}, {"a": items + more}
    for old, new in ((short, long), (long, short)):
        changes = patch.diff(old, new)
        assert [len(change["at"]) for change in changes] == [2] * len(more)
        assert patch.apply(changes, old) == new
        assert patch.apply(patch.reverse(changes), new) == old
        assert digest_after(changes, digest("1", old)) == digest("1", new)


def test_a_list_does_not_grow_past_its_end():
    with pytest.raises(patch.MismatchError):
        patch.apply([{"at": ["a", 2], "new": 1}], {"a": [1]})


@examples
@given(tables, tables)
def test_a_patch_is_enough_to_bring_a_digest_up_to_date(old, new):
    changes = patch.diff(old, new)
    assert digest_after(changes, digest("1", old)) == digest("1", patch.apply(changes, old))


def test_a_digest_tells_the_seed_each_value_and_its_place_but_not_the_order_of_keys():
    unlike = [1, True, "1", [], {}, [[]], [1, 2], [2, 1], {"b": 1, "c": 2}, {"b": 2, "c": 1}]
    unlike += [[[0, 1], [0, 0]], [[0, 0], [1, 0]], {"0": 1, "1": 2}]
    digests = {digest(seed, {"a": value}) for seed in "12" for value in unlike}
    assert len(digests) == 2 * len(unlike)
    assert digest("1", {"a": 1, "b": 2}) == digest("1", {"b": 2, "a": 1})


@pytest.mark.parametrize("other", [{"a": [3]}, {"a": []}, {"a": 1}, {}])
def test_a_patch_does_not_fit_another_state(other):
    with pytest.raises(patch.MismatchError):
        patch.apply(patch.diff({"a": [1]}, {"a": [2]}), other)


@examples
@given(tables, texts)
def test_any_entry_is_one_line_of_toml(tmp_path_factory, state, action):
    path = tmp_path_factory.mktemp("entry") / "a.journal.toml"
    entry = Entry(1, "base", "0", 1, action=action, state=state)
    Journal(path, "id").append(entry)
    assert len(path.read_bytes().splitlines()) == 3
    assert tomllib.loads(path.read_text("utf-8"))["1"].get("state", {}) == state
    assert Journal(path, "id").get(1) == entry


def test_a_snapshot_older_than_the_journal_is_brought_up_to_date():
    campaign = create()
    play(campaign, *OPENING, "undo", "undo", "redo")
    kill(campaign)
    with Campaign.open(campaign.path) as reopened:
        assert reopened.header.entry == 1
        assert (reopened.state, reopened.notices) == (campaign.state, [])
    assert read_without_opening(campaign.path).header.entry == 9


def test_a_journal_cut_anywhere_after_a_crash_keeps_every_whole_entry():
    campaign = create()
    states = [campaign.state, *play(campaign, *OPENING)]
    kill(campaign)
    data = campaign.journal.path.read_bytes()
    ends = [at for at, byte in enumerate(data) if byte == ord("\n")][2:]
    for cut in {*range(0, len(data), 23), *ends, *(end - 1 for end in ends)}:
        campaign.journal.path.write_bytes(data[:cut])
        whole = sum(end <= cut for end in ends)
        assert read_without_opening(campaign.path).state == states[max(whole - 1, 0)]


@pytest.mark.parametrize("torn", [b'7 = {kind = "act", dig', b"\0" * 40_000], ids=["cut", "zeros"])
def test_a_torn_last_entry_is_dropped(tale, torn):
    whole = tale.journal.path.read_bytes()
    tale.journal.path.write_bytes(whole + torn)
    assert not read_without_opening(tale.path).notices
    assert goes_on(tale.path)
    assert len(tomllib.loads(tale.journal.path.read_text("utf-8"))) == 2 + 7


@pytest.mark.parametrize("lines", [None, 0, 1, 2, 5])
def test_a_save_opens_with_its_journal_missing_or_short(tale, lines):
    kept = tale.journal.path.read_bytes().splitlines(keepends=True)[:lines]
    tale.journal.path.unlink()
    if lines is not None:
        tale.journal.path.write_bytes(b"".join(kept))
    assert read_without_opening(tale.path).state == tale.state
    assert "goes on from the save" in notices(read_without_opening(tale.path))
    assert not verify(tale.path).sound
    assert goes_on(tale.path)


def test_the_journal_of_another_campaign_is_set_aside(tale):
    other = played("other", SHOPPING * 5, seed="2")
    put_journal(other, tale)
    opened = read_without_opening(tale.path)
    assert (opened.state, standing(opened)) == (tale.state, [])
    assert "not its own" in notices(opened)
    assert not verify(tale.path).sound
    assert goes_on(tale.path)
    aside = tale.path.with_name("tale.journal.toml.old")
    assert aside.read_bytes() == other.journal.path.read_bytes()


def test_actions_from_a_copy_that_went_another_way_are_not_applied():
    mine = played("mine", ["buy Brog torch"])
    put_journal(played("theirs", ["buy Brog map", "buy Мира map"]), mine)
    assert read_without_opening(mine.path).state == mine.state


def test_damage_behind_the_snapshot_only_stops_undo_there(tale):
    edit(tale.journal.path, "buy Brog torch", "buy Brog t0rch")
    with Campaign.open(tale.path) as campaign:
        assert (campaign.state, campaign.notices) == (tale.state, [])
        play(campaign, "undo", "undo")
        assert campaign.undo_refusal(GM)
    assert "entry 3 is missing or damaged" in say(verify(tale.path).text)


def test_damage_ahead_of_the_snapshot_keeps_what_came_before_and_says_so():
    campaign = create()
    states = play(campaign, *OPENING)
    kill(campaign)
    edit(campaign.journal.path, "buy Мира map", "buy Мира m@p")
    assert read_without_opening(campaign.path).state == states[1]
    assert "entries after 3 are damaged" in notices(read_without_opening(campaign.path))


def test_play_after_damage_survives_a_return_to_the_backup():
    campaign = create()
    play(campaign, *OPENING)
    kill(campaign)
    edit(campaign.journal.path, "buy Мира map", "buy Мира m@p")
    campaign = Campaign.open(campaign.path)
    play(campaign, "depart", "path Brog")
    campaign.path.write_bytes(b"")
    backup = paths.backup_of(campaign.path)
    older = backup.read_bytes()
    kill(campaign)
    backup.write_bytes(older)
    manage.restore(campaign.path)
    assert read_without_opening(campaign.path).state == campaign.state


def test_a_long_journal_is_read_from_its_tail_and_only_as_far_as_needed(monkeypatch):
    campaign = played(actions=SHOPPING * 250)
    assert campaign.journal.path.stat().st_size > 4 * journal._BLOCK
    sizes, read = [], Journal._read
    monkeypatch.setattr(Journal, "_read", lambda *args: sizes.append(args[2]) or read(*args))
    opened = read_without_opening(campaign.path)
    assert sum(sizes) < 2.5 * journal._BLOCK
    assert standing(opened) == ["", *SHOPPING * 250]


@pytest.mark.parametrize("block", [1, 64, 333, 1000])
def test_entries_longer_than_a_block_or_across_blocks_are_read(tale, monkeypatch, block):
    monkeypatch.setattr(journal, "_BLOCK", block)
    assert standing(read_without_opening(tale.path)) == standing(tale)
    assert goes_on(tale.path)


@pytest.mark.parametrize(
    ("number", "old", "new", "cause"),
    [
        (3, "buy Brog torch", "buy Brog map", "3 does not follow the rules"),
        (3, 'seat = "gm"', 'seat = "Мира"', "3 does not follow the rules"),
        (6, "dice = [", "dice = [1, ", "6 does not follow the rules"),
        (6, 'name = "Brog"', 'name = "Odo"', "6 does not follow the rules"),
        (2, "new = 4", "new = 40", "2 does not follow from the last"),
        (3, "patch = [", "patch = [1, ", "3 is missing or damaged"),
        (3, "events = [{", 'events = [{audience = "all", ', "3 is missing or damaged"),
        (4, "top = 4", 'top = "4"', "4 is missing or damaged"),
        (4, 'digest = "', 'digest = "9,', "4 is missing or damaged"),
        (4, "top = 4", "top = 2", "4 does not follow from the last"),
        (7, "top = 5", "top = 4", "7 does not follow from the last"),
        (7, 'kind = "undo"', 'kind = "redo"', "7 does not follow from the last"),
    ],
)
def test_verify_finds_an_entry_that_was_tampered_with(number, old, new, cause):
    campaign = played(actions=(*OPENING, "undo"))
    assert verify(campaign.path).sound
    rewrite_entry(campaign.journal.path, number, old, new)
    report = verify(campaign.path)
    assert not report.sound and cause in say(report.text)


def test_actions_made_under_other_rules_are_not_run_again(tale, monkeypatch):
    assert "actions run again: 5" in say(verify(tale.path).text)
    monkeypatch.setattr("dungeons_tui.campaign.verify.RULES_REVISION", -1)
    report = verify(tale.path)
    assert report.sound and "actions run again: 0" in say(report.text)
