"""Reading an uploaded picture as its maker sees it, and encoding it afresh so that only pixels are kept."""

import io
from contextlib import suppress
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from app.words import problem
from rules.kernel.errors import Refusal

if TYPE_CHECKING:  # Pillow is imported late, since play does not need its memory
    from PIL.Image import Image

MAX_PIXELS = 50_000_000
CARD_SIDE = 1_050  # a whole poker card at 300 dots an inch
ICON_SIDE = 160
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")

# How cyan, magenta, yellow and their overprints look on coated paper. Cyan varies fastest.
_INKS = (
    (255, 255, 255), (0, 174, 239), (236, 0, 140), (46, 49, 146),
    (255, 242, 0), (0, 166, 81), (237, 28, 36), (54, 54, 57),
)  # fmt: skip
_BLACK_INK = (35, 31, 32)


def read_picture(name: str, data: bytes, side: int) -> bytes:
    """Return the picture as upright sRGB WebP, at most `side` pixels each way. Raises `Refusal`."""
    import pillow_heif
    from PIL import Image, ImageOps, UnidentifiedImageError

    pillow_heif.register_heif_opener()
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            picture = _in_srgb(
                _in_8_bits(ImageOps.exif_transpose(image)), image.info.get("icc_profile"), side
            )
    except Image.DecompressionBombError:
        raise Refusal(problem("picture_too_large", name=name, limit=MAX_PIXELS // 1_000_000)) from None
    except UnidentifiedImageError:
        if Image.registered_extensions().get(PurePosixPath(name).suffix.lower()) in _FORMATS:
            raise Refusal(problem("picture_damaged", name=name)) from None
        raise Refusal(problem("picture_format", name=name)) from None
    except Exception as error:  # each format's reader has errors of its own
        raise Refusal(problem("bad_picture", name=name, cause=str(error))) from None
    encoded = io.BytesIO()
    Image.frombytes("RGBA", picture.size, picture.tobytes()).save(encoded, "WEBP", quality=88)
    return encoded.getvalue()


def _in_8_bits(image: "Image") -> "Image":
    """Scale deep greys down. Pillow's own conversion clips them, so that nearly all is white."""
    if image.mode == "F":
        return image.point(lambda grey: grey * 255).convert("L")
    if not image.mode.startswith("I"):
        return image
    deep = image.convert("I")
    grey = deep.point(lambda grey: grey / 257 + 0.5).convert("L")
    if (clear := image.info.get("transparency")) is not None:
        grey.putalpha(deep.point([255 * (each != clear) for each in range(65_536)], "L"))
    return grey


def _in_srgb(image: "Image", profile: bytes | None, side: int) -> "Image":
    """Return a small RGBA copy. A profile that is damaged, or is for other colours, counts as none."""
    from PIL import ImageCms

    mode = image.mode if image.mode == "CMYK" else "L" if image.mode in ("1", "L", "LA") else "RGB"
    small = image if mode == "CMYK" else image.convert("RGBA")
    small.thumbnail((side, side))
    colours = small.convert(mode)
    if profile:
        with suppress(ImageCms.PyCMSError):
            # As layout programs show it: paper is white, and the darkest ink is black.
            converted = ImageCms.profileToProfile(
                colours, io.BytesIO(profile), ImageCms.createProfile("sRGB"),
                ImageCms.Intent.RELATIVE_COLORIMETRIC, "RGB", flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
            )  # fmt: skip
            colours = converted or colours
    picture = (_as_printed(colours) if colours.mode == "CMYK" else colours).convert("RGBA")
    if small.mode == "RGBA":
        picture.putalpha(small.getchannel("A"))
    return picture


def _as_printed(image: "Image") -> "Image":
    """Convert CMYK that names no profile, by mixing the colours of real inks."""
    from PIL import Image, ImageChops, ImageFilter

    *colours, black = image.split()
    mixer = ImageFilter.Color3DLUT(2, [part / 255 for ink in _INKS for part in ink])
    mixed = Image.merge("RGB", colours).filter(mixer)
    overprinted = ImageChops.multiply(mixed, Image.new("RGB", image.size, _BLACK_INK))
    return Image.composite(overprinted, mixed, black)
