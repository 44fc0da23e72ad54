"""Whatever one value of a save is changed to, it is refused or it plays."""

from random import Random

import pytest

from dungeons_tui.cli import run
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.storage import patch
from dungeons_tui.storage.save import Header, read_state, write_save, write_state
from scripts.soak.mutations import values_like
from tests.campaign.sample_states import GAME, STOPPING_POINTS, states

PLAYED = 4  # of the accepted changes to each save; playing them all takes too long


def changes(node, at=()):
    """Each value in turn left out, or swapped for a near, a far or an ill-typed one."""
    for key, old in node.items() if isinstance(node, dict) else enumerate(node):
        change = {"at": [*at, key], "old": old}
        yield change
        others = STOPPING_POINTS if key == "kind" else values_like(old)
        yield from ({**change, "new": new} for new in others if repr(new) != repr(old))
        if isinstance(old, dict | list):
            yield from changes(old, (*at, key))


def accepted(data):
    for change in changes(data):
        changed = patch.apply([change], data)
        try:
            read_state(GAME, changed)
        except InvalidError:
            continue
        yield change, changed


def plays(path, state):
    write_save(path, GAME, Header("edited", GAME.id, "1", 1), state)
    commands = (["show"], ["auto", "--steps", "12"], ["show", "--json"], ["log"])
    return all(run([name, str(path), *flags]) == 0 for name, *flags in commands)


@pytest.mark.parametrize("moment", STOPPING_POINTS)
def test_a_save_with_one_value_changed_is_refused_or_plays(tmp_path, moment):
    edits = list(accepted(write_state(GAME, states()[moment])))
    for number, (change, state) in enumerate(Random(moment).sample(edits, PLAYED)):
        assert plays(tmp_path / f"{number}.toml", state), change
