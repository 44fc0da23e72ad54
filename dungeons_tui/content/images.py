"""PNG and JPEG pictures, kept small and as text so that a TOML file can hold them."""

from __future__ import annotations

import base64
import io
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


def _open(source: Path | io.BytesIO) -> Image:
    from PIL import Image, ImageOps  # slow to import, and few adventures have pictures

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            with Image.open(source, formats=("PNG", "JPEG")) as image:
                if image.width * image.height > _MOST_PIXELS:
                    raise ValueError
                # A phone stores a photograph on its side, with a note to turn it.
                upright = ImageOps.exif_transpose(image).convert("RGBA")
                black = Image.new("RGBA", upright.size, "black")
                return Image.alpha_composite(black, upright).convert("RGB")
        except (Image.DecompressionBombError, SyntaxError) as error:
            raise ValueError from error


def is_embedded(image: str) -> bool:
    return image.startswith(_PREFIX)


def embedded(image: str, folder: Path) -> str:
    """`image` names a file in the folder, unless it is embedded already."""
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
    """Rows of colours, as large as fits. A damaged picture has none."""
    try:
        picture = _open(io.BytesIO(base64.b64decode(image.removeprefix(_PREFIX))))
    except (OSError, ValueError):
        return ()
    scale = min(width / picture.width, height / picture.height)
    size = max(1, int(picture.width * scale)), max(1, int(picture.height * scale))
    colours = ["#" + rgb for rgb in picture.resize(size).tobytes().hex(" ", 3).split()]
    return tuple(tuple(colours[at : at + size[0]]) for at in range(0, len(colours), size[0]))
