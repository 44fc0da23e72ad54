import inspect
import re

from dungeons_tui.games.dmd.text import notes


def test_every_id_that_mypy_allows_has_a_sentence():
    [literal] = re.findall(r"= Literal\[(.*?)\]", inspect.getsource(notes), re.DOTALL)
    assert set(re.findall('"(.*?)"', literal)) == set(notes.NOTES)
