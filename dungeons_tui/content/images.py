"""Keeps PNG and JPEG pictures small and as text, so that a TOML file can hold them."""

from __future__ import annotations

import base64
import io
import struct
import warnings
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from dungeons_tui.content.files import cause_of
from dungeons_tui.engine.errors import InvalidError
from dungeons_tui.engine.text import _

if TYPE_CHECKING:
    from PIL.Image import Image

_PREFIX = "data:image/png;base64,"
_KEPT = (160, 100)  # a terminal shows no more pixels
_MOST_PIXELS = 50_000_000
_DARK = 64  # of 255: a drawing that is darker on average would be lost on black

_ORIENTATION = 0x0112
# What each EXIF orientation asks for. Pillow's `exif_transpose` also rewrites every other tag, and
# fails on one of an odd type.
_TURNS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}


def _open(source: Path | io.BytesIO) -> Image:
    from PIL import Image  # slow to import, and few adventures have pictures

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            with Image.open(source, formats=("PNG", "JPEG")) as image:
                if image.width * image.height > _MOST_PIXELS:
                    raise ValueError
                picture = _opaque(_in_eight_bits(image))
                turn = _TURNS.get(_orientation(image))
                return picture.transpose(Image.Transpose[turn]) if turn else picture
        except (Image.DecompressionBombError, SyntaxError) as error:
            raise ValueError from error


def _orientation(image: Image) -> int:
    """Read which way up a picture is.

    A phone stores a photograph on its side, with a note to turn it.
    """
    try:
        note = image.getexif().get(_ORIENTATION, 1)
        return note[0] if isinstance(note, bytes) else int(note)
    except (SyntaxError, ValueError, TypeError, IndexError, ArithmeticError, struct.error):
        return 1  # the picture is still good


def _in_eight_bits(image: Image) -> Image:
    """Convert a picture to RGBA. Pillow alone clips 16-bit grey instead of scaling it."""
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    wide, clear, greys = image.convert("I"), image.info.get("transparency"), range(2**16)
    picture = wide.point([grey >> 8 for grey in greys], "L")
    picture.putalpha(wide.point([255 * (grey != clear) for grey in greys], "L"))
    return picture.convert("RGBA")


def _opaque(picture: Image) -> Image:
    """Remove a picture's transparency.

    What is clear becomes black, or white behind a dark drawing.
    """
    from PIL import Image, ImageStat

    ink = ImageStat.Stat(picture.convert("L"), picture.getchannel("A"))
    dark = ink.count[0] and ink.mean[0] < _DARK
    ground = Image.new("RGBA", picture.size, "white" if dark else "black")
    return Image.alpha_composite(ground, picture).convert("RGB")


def is_embedded(image: str) -> bool:
    return image.startswith(_PREFIX)


def embedded(image: str, folder: Path) -> str:
    """Return a picture as text for a TOML file.

    `image` names a file in the folder, unless it is embedded already.
    """
    if not image or is_embedded(image):
        return image
    try:
        path = (folder / image.replace("\\", "/")).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise InvalidError(_("the image {name} is outside the adventure's folder", name=image))
        picture = _open(path)
    except (OSError, ValueError) as error:
        unfit = _("it is not a PNG or JPEG of at most 50 megapixels")
        cause = cause_of(error) if isinstance(error, OSError) and error.errno else unfit
        raise InvalidError(_("the image {name}: {cause}", name=image, cause=cause)) from error
    picture.thumbnail(_KEPT)
    buffer = io.BytesIO()
    picture.quantize(64).save(buffer, "PNG")
    return _PREFIX + base64.b64encode(buffer.getvalue()).decode()


@lru_cache(maxsize=8)
def pixels(image: str, width: int, height: int) -> tuple[tuple[str, ...], ...]:
    """Return a picture's rows of colours, as large as fits. A damaged one has none."""
    try:
        picture = _open(io.BytesIO(base64.b64decode(image.removeprefix(_PREFIX))))
    except (OSError, ValueError):
        return ()
    scale = min(width / picture.width, height / picture.height)
    size = max(1, int(picture.width * scale)), max(1, int(picture.height * scale))
    colours = ["#" + rgb for rgb in picture.resize(size).tobytes().hex(" ", 3).split()]
    return tuple(tuple(colours[at : at + size[0]]) for at in range(0, len(colours), size[0]))
