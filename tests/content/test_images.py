"""Pictures as cameras and drawing programs save them."""

import struct

import pytest
from PIL import Image

from dungeons_tui.content.images import embedded, pixels


def greys(folder, picture, name, **options):
    """The brightness of each pixel, to the nearest quarter."""
    picture.save(folder / name, **options)
    rows = pixels(embedded(name, folder), max(picture.size), max(picture.size))
    return [[round(int(colour[1:3], 16) / 64) for colour in row] for row in rows]


def halves(mode, left, right):
    picture = Image.new(mode, (16, 8), right)
    picture.paste(Image.new(mode, (8, 8), left))
    return picture


def exif(*tags):
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4)


@pytest.mark.parametrize(
    "tags",
    [
        [(0x112, 3, 1, b"\6"), (0x11A, 2, 3, b"72")],  # a resolution as text
        [(0x112, 3, 1, b"\6"), (0x128, 2, 2, b"x")],
        [(0x112, 1, 1, b"\6")],
        [(0x112, 2, 2, b"6")],
    ],
)
def test_a_photograph_is_turned_upright_whatever_the_types_of_its_tags(tmp_path, tags):
    rows = greys(tmp_path, halves("L", 0, 255), "a.jpg", exif=exif(*tags))
    assert rows == [[0] * 8] * 8 + [[4] * 8] * 8


def test_sixteen_bit_grey_keeps_its_shades(tmp_path):
    picture = halves("I;16", 0x4000, 0xC000)
    assert greys(tmp_path, picture, "a.png")[0] == [1] * 8 + [3] * 8
    assert greys(tmp_path, picture, "a.png", transparency=0x4000)[0] == [0] * 8 + [3] * 8


@pytest.mark.parametrize(("ink", "drawn"), [("black", [0, 4]), ("white", [4, 0])])
@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_a_drawing_stands_out_from_a_clear_ground(tmp_path, mode, ink, drawn):
    picture = halves("RGBA", ink, (0, 0, 0, 0)).convert(mode)
    assert greys(tmp_path, picture, "a.png")[0][7:9] == drawn
