import pytest
from attrs import frozen

from dungeons_tui.content import files, loader
from dungeons_tui.content.files import DamagedError, FileError, read_toml
from dungeons_tui.content.language import translator

TEXT = 'name = "Мира"\nsong = """\nla\nla"""\n'


def cause(caught):
    return translator("en")(caught.value.text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "a.toml"
    path.write_bytes(TEXT.replace("\n", newline).encode(encoding))
    assert read_toml(path) == {"name": "Мира", "song": "la\nla"}


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (f"\n{TEXT}".encode("cp1251"), "line 2 is not UTF-8"),
        (b"a = 1\r\na = 2\r\n", "line 2 is not valid TOML"),
        ("a = 1\nb =\u00a02".encode(), "line 2 has a no-break space"),
        (b"a = 1\nb = [", "cut short at line 2"),
        (b"a = " + b"[" * 5000, "too deeply nested"),
        (b"a = " + b"9" * 5000, "too long"),
        (b" " * (files.MAX_BYTES + 1), "larger than 16 MiB"),
    ],
    ids=["code page", "twice", "pasted", "cut", "deep", "long", "large"],
)
def test_a_damaged_file_is_named_with_its_cause(tmp_path, data, expected):
    path = tmp_path / "a.toml"
    path.write_bytes(data)
    with pytest.raises(DamagedError) as caught:
        read_toml(path)
    assert str(path) in cause(caught) and expected in cause(caught)


def test_a_missing_file_is_not_called_damaged(tmp_path):
    with pytest.raises(FileError) as caught:
        read_toml(tmp_path / "a.toml")
    assert "no such file" in cause(caught) and not isinstance(caught.value, DamagedError)


@frozen
class Shop:
    name: str
    price: int


def test_content_is_gathered_from_its_files_and_checked(tmp_path):
    (tmp_path / "a.toml").write_text('name = "rope"')
    (tmp_path / "b.toml").write_text("price = 5")
    assert loader.load_content(str(tmp_path), "ab", Shop) == Shop("rope", 5)
    with pytest.raises(DamagedError) as caught:
        loader.load_content(str(tmp_path), "a", Shop)
    assert "price: it is missing" in cause(caught)


@pytest.mark.parametrize(
    ("about", "encoding"),
    [
        *(("Болотные твари и прочая нечисть", one) for one in ("cp1251", "cp866", "koi8-r")),
        *(("Мира", one) for one in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")),
        ("Les bêtes de la forêt d’été", "cp1252"),
    ],
)
def test_a_pack_or_an_adventure_may_be_in_any_usual_encoding(tmp_path, about, encoding):
    (path := tmp_path / "a.toml").write_bytes(f'about = "{about}"\r\n'.encode(encoding))
    assert files.read_authored_toml(path) == {"about": about}
