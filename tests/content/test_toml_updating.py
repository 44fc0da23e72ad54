import difflib
import re
from copy import deepcopy
from random import Random

import pytest
import tomli

from dungeons_tui.content.files import DATA
from dungeons_tui.content.toml_updating import updated_toml

WRITTEN = """\
# By hand.
format = 1   # never change this
name = { en = "Toll", ru = "Пошлина" }

# ─── The bridge ───
[[location]]
id = "bridge"
about.en = "Old."  # for now
about.ru = "Старый."
map = '''
[[scene]]
# not a comment
'''
creature = [
  { kind = "goblin", at = [4, 1] },  # the keeper
  { kind = "wolf", at = [5, 1] },  # his pet
]

# Asked at once.
[[scene]]
id = "toll"
[[scene.line]]
text = "Pay."

# ─── The town ───
[[location]]
id = "town"

[[scene]]
id = "gate"
"""


def changed(text, change):
    """The lines that a change takes out and puts in."""
    old = tomli.loads(text)
    change(new := deepcopy(old))
    result = updated_toml(text, old, new)
    assert tomli.loads(result) == new
    lines = difflib.ndiff(text.splitlines(), result.splitlines())
    return [line for line in lines if line[0] in "+-" and line[2:]]


def test_a_changed_value_keeps_its_comment_and_its_spelling():
    assert changed(WRITTEN, lambda t: t["location"][0]["about"].update(en="New.")) == [
        '- about.en = "Old."  # for now',
        '+ about.en = "New."  # for now',
    ]
    assert changed(WRITTEN, lambda t: t["location"][0]["creature"][1].update(at=[6, 1])) == [
        '-   { kind = "wolf", at = [5, 1] },  # his pet',
        '+   { kind = "wolf", at = [6, 1] },  # his pet',
    ]


def test_a_new_key_goes_before_the_tables_and_a_new_table_after_its_elder():
    def change(table):
        table["scene"][0]["coins"] = 5
        table["scene"].insert(1, {"id": "paid", "line": [{"text": "Go."}]})

    assert changed(WRITTEN, change) == [
        "+ coins = 5", "+ [[scene]]", '+ id = "paid"', "+ [[scene.line]]", '+ text = "Go."'
    ]  # fmt: skip


def test_a_deleted_table_takes_only_its_own_comments():
    assert changed(WRITTEN, lambda t: t["scene"].pop(0)) == [
        "- # Asked at once.", "- [[scene]]", '- id = "toll"', "- [[scene.line]]", '- text = "Pay."'
    ]  # fmt: skip


def test_a_moved_table_takes_its_comments_along():
    old = tomli.loads(WRITTEN)
    result = updated_toml(WRITTEN, old, {**old, "scene": old["scene"][::-1]})
    assert result.endswith(
        '# Asked at once.\n[[scene]]\nid = "toll"\n[[scene.line]]\ntext = "Pay."\n'
    )


def test_windows_line_ends_stay():
    old = tomli.loads(WRITTEN)
    result = updated_toml(WRITTEN.replace("\n", "\r\n"), old, {**old, "level": 2})
    assert "level = 2\r\n" in result and not re.search("[^\r]\n", result)


def tables_in(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from tables_in(part)


@pytest.mark.parametrize("seed", range(4))
def test_random_changes_to_a_bundled_adventure_read_back_and_keep_its_comments(seed):
    text = (DATA / "dmd" / "adventures" / "the-silent-mill.toml").read_text(encoding="utf-8")
    rng, old = Random(seed), tomli.loads(text)
    new = deepcopy(old)
    for table in rng.sample(list(tables_in(new))[1:], 60):
        key = rng.choice(list(table))
        if isinstance(table[key], list):
            table[key] = rng.sample(table[key] * 2, rng.randint(1, len(table[key]) + 1))
        elif isinstance(table[key], str) and key != "id":
            table[key] = rng.choice(('a "b" # c', "two\nlines\n", "'''"))
        elif len(table) > 1 and key != "id":
            del table[key]
        else:
            table["new"] = {"fire": 1}
    result = updated_toml(text, old, new)
    assert tomli.loads(result) == new
    assert re.findall("(?m)^# .*", result) == re.findall("(?m)^# .*", text)
