import shlex

import pytest

from tests.campaign.helpers import files_in

LONG_PATH = "x" * 300 + ".toml"
ON_A_SAVE = ("show {}", "act {} depart", "auto {} --steps 1", "log {}", "verify {}", "restore {}")

CAUSES = {
    "fly": "No such command",
    "--lang de show tale": "'de'",
    "new expedition tale": "exists already",
    "new expedition home/saves/tale.toml": "exists already",
    "new expedition home/saves/tale.journal.toml": "is a journal",
    "new expedition home/saves/tale.toml/inside.toml": "Cannot write",
    f"new expedition {LONG_PATH}": "too long",
    "new expedition ''": "cannot be empty",
    "new expedition": "Missing argument",
    "new chess saga": "“chess”",
    "new expedition saga --seed x": "--seed",
    "new expedition saga --house free-beer": "“free-beer”",
    "new expedition saga --hero Brog": "Name:race:class",
    "new expedition saga --hero Brog:dwarv:warrior": "Did you mean “dwarf”?",
    "new expedition saga --hero Brog:orc:pilot": "“pilot”",
    "new expedition saga --hero :orc:warrior": "cannot be empty",
    "new expedition saga --hero GM:orc:warrior": "reserved",
    "new expedition saga --hero A:orc:warrior --hero a:elf:mage": "taken",
    "new expedition saga" + "".join(f" --hero H{n}:orc:mage" for n in range(20)): "heroes",
    "show tale --seat Zed": "“Zed”",
    "show home/saves": "it is a folder",
    "log tale --seat Zed": "“Zed”",
    "log tale --format pdf": "'pdf'",
    "act tale": "Missing argument",
    "act tale ''": "action",
    "act tale fly": "“fly”",
    "act tale 'buy Brog'": "is missing",
    "act tale 'buy Zed torch'": "“Zed”",
    "act tale 'buy Brog lantern'": "3 coins",
    "act tale 'attack Brog' --json": "not possible now",
    "act tale 'buy Brog torch' --seat Mira": "another player",
    "act tale depart --seat Mira": "Leader",
    "act tale depart --seat watch": "watcher",
    "act tale depart --dice x": "not a list of dice",
    "act tale depart --dice ''": "not a list of dice",
    "act tale depart --dice=-1": "not a list of dice",
    "act tale depart --dice 7": "cannot show 7",
    "act tale undo": "nothing to undo",
    "act tale redo": "nothing to redo",
    "auto tale": "--steps",
    "auto tale --steps -1": "--steps",
    "auto tale --steps 1 --bot clever": "“clever”",
    "restore tale": "needs no restoring",
    "restore saga": "has no backup",
    "sim chess": "“chess”",
    "sim expedition --runs 0": "--runs",
    "sim expedition --jobs 0": "--jobs",
    "sim expedition --bot clever": "“clever”",
    "sim expedition --hero Brog": "Name:race:class",
    "rules chess": "“chess”",
    "roll": "Missing argument",
    "roll 2d": "not a dice expression",
    "roll 999999999d6": "100",
    "roll d999999": "1000",
}


@pytest.fixture
def refusal(dungeons, tale, tmp_path):
    def refusal(line):
        before = files_in(tmp_path)
        result = dungeons(*shlex.split(line))
        assert (result.status, result.out) == (2, "")
        assert files_in(tmp_path) == before
        return result.err

    return refusal


@pytest.mark.parametrize("line", CAUSES, ids=lambda line: line[:60])
def test_bad_input_is_named_and_changes_nothing(refusal, line):
    assert CAUSES[line].lower() in refusal(line).lower()


@pytest.mark.parametrize("command", ON_A_SAVE)
def test_every_command_names_a_save_that_it_cannot_use(refusal, tale, command):
    assert "saga.toml" in refusal(command.format("saga"))
    assert LONG_PATH in refusal(command.format(LONG_PATH))
    tale.write_text("format = 99")
    assert "newer" in refusal(command.format("tale"))
    tale.write_text("format = 1\nid =")
    assert "tale.toml" in refusal(command.format("tale"))


def test_new_does_not_overwrite_even_a_damaged_save(refusal, tale):
    tale.write_bytes(b"")
    assert "exists already" in refusal("new expedition tale")
