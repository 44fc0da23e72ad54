import gc
from typing import Literal

import pytest
from attrs import frozen

from dungeons_tui.content.codec import Codec, SharingCodec
from dungeons_tui.content.language import translator
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.records import Event, Step


@frozen
class Knock(Step):
    times: int = 1


@frozen
class Door:
    name: str
    locked: bool = False
    wood: Literal["oak", "pine"] = "oak"
    sizes: tuple[int, ...] = ()
    steps: tuple[Step, ...] = ()


CODEC = Codec([Knock, Event])


def test_a_record_is_written_without_its_defaults_and_read_back():
    door = Door("front", sizes=(1, 2), steps=(Knock(), Knock(3)))
    steps = [{"kind": "knock"}, {"kind": "knock", "times": 3}]
    assert CODEC.write(door) == {"name": "front", "sizes": [1, 2], "steps": steps}
    assert CODEC.read(CODEC.write(door), Door) == door


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": 1}, "door.name: expected text, found 1"),
        ({"locked": "false"}, "door.locked: expected true or false, found 'false'"),
        ({"locked": 1}, "door.locked: expected true or false"),
        ({"sizes": [1, True]}, "door.sizes[1]: expected a whole number, found True"),
        ({"sizes": [1.5]}, "door.sizes[0]: expected a whole number"),
        ({"sizes": "12"}, "door.sizes: expected a list"),
        ({"wood": "iron"}, "door.wood: "),
        ({"colour": "red"}, "door: unknown key colour"),
        ({"steps": ["knock"]}, "door.steps[0]: expected a table"),
        ({"steps": [{"kind": "event"}]}, "door.steps[0]: unknown kind “event”"),
        ({"steps": [{"kind": ["knock"]}]}, "door.steps[0]: unknown kind"),
        ({"steps": [{"kind": "knock", "times": "2"}]}, "door.steps[0].times: expected a whole"),
    ],
)
def test_nothing_is_coerced_and_each_fault_has_its_place(fields, cause):
    with pytest.raises(InvalidError) as caught:
        CODEC.read({"name": "front", **fields}, Door, "door")
    assert translator("en")(caught.value.text).startswith(cause)


def test_successive_states_share_the_tables_and_the_records_that_did_not_change():
    codec, doors = SharingCodec(), tuple[Door, ...]
    front = Door("front")
    before = codec.write((front, Door("back")), doors)
    after = codec.write((front, Door("back", locked=True)), doors)
    assert after == [{"name": "front"}, {"name": "back", "locked": True}]
    assert after[0] is before[0]
    undone = codec.read(before, doors)
    assert undone == (front, Door("back")) and undone[0] is front


def test_a_shared_table_is_still_refused_as_another_record():
    codec, front = SharingCodec(), Door("front")
    with pytest.raises(InvalidError):
        codec.read(codec.write(front), Knock)


def test_only_the_first_few_faults_are_told():
    with pytest.raises(InvalidError) as caught:
        CODEC.read({"sizes": ["x"] * 50}, Door)
    faults = translator("en")(caught.value.text).split("; ")
    assert len(faults) == 6 and faults[0] == "name: it is missing"
    assert faults[5].startswith("and 46 more") and len(caught.value.problems) == 51


def test_a_table_that_gets_the_address_of_a_written_one_is_read_for_itself():
    """cattrs makes its hooks anew when one is added, and what the old ones kept is then freed."""

    @frozen
    class Counted:
        number: int

    codec, records = SharingCodec(), [Counted(number) for number in range(200)]
    write = codec._table_writer(Counted)
    assert [write(record) for record in records][7] == {"number": 7}
    del write
    gc.collect()
    tables = [{"number": -1} for _table in range(2000)]
    assert {codec.read(table, Counted).number for table in tables} == {-1}
