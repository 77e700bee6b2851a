"""Pictures as cameras and editors write them come out upright, legible and small."""

import io
import random
import struct
from pathlib import Path

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from tracker.errors import Refused
from tracker.storage.picture_decoding import fit_to_show


def shown(picture, name="a.png", **options):
    picture.save(name, **options)
    return Image.open(io.BytesIO(fit_to_show(Path(name))[0]))


def exif(*entries):
    """Each entry is a tag, a type, a count and four bytes, which need not suit one another."""
    table = b"".join(struct.pack("<HHI4s", *each) for each in entries)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(entries)) + table + bytes(4)


@pytest.mark.parametrize("format", ["JPEG", "WEBP"])
def test_malformed_exif_still_turns_it_upright(format):
    malformed = exif((0x0112, 3, 1, b"\6"), (0x011A, 2, 3, b"72"))
    picture = shown(Image.new("RGB", (30, 20)), "a.jfif", format=format, exif=malformed)
    assert picture.size == (20, 30)
    assert dict(picture.getexif()) == {}


@pytest.mark.parametrize("ink", [0, 255])
def test_ink_shows_against_its_background_and_nothing_erased_is_left(ink):
    drawing = Image.new("RGBA", (3, 1), (ink, ink, ink, 0))
    drawing.putpixel((0, 0), (ink, ink, ink, 255))
    drawing.putpixel((1, 0), (200, 10, 10, 0))
    picture = shown(drawing)
    line, erased, blank = (picture.getpixel((x, 0)) for x in range(3))
    assert picture.mode == "RGB"
    assert erased == blank
    assert abs(line[0] - blank[0]) > 200


def test_sixteen_bit_greys_stay_grey():
    assert shown(Image.new("I;16", (2, 2), 257 * 100)).getpixel((0, 0)) == 100


def test_a_photograph_is_kept_as_a_jpeg_and_line_art_is_not():
    noise = Image.frombytes("RGB", (600, 600), random.Random(1).randbytes(3 * 600 * 600))
    from_a_camera = shown(noise, "a.jpg", format="MPO", save_all=True, append_images=[noise])
    kept = from_a_camera, shown(noise), shown(Image.new("1", (3000, 3000)))
    assert [each.format for each in kept] == ["JPEG", "JPEG", "PNG"]


def test_a_format_that_is_not_read_is_named():
    Path("a.HEIC").write_bytes(b"\0\0\0\x18ftypheic")
    with pytest.raises(Refused, match="HEIC pictures are not read"):
        fit_to_show(Path("a.HEIC"))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["JPEG", "PNG", "GIF", "WEBP"])
def test_no_damage_raises_anything_but_a_refusal(format):
    Image.new("RGB", (30, 20)).save(saved := io.BytesIO(), format, exif=exif((0x0112, 3, 1, b"\6")))
    chance, refusals = random.Random(format), 0
    for _each in range(150):
        data = bytearray(saved.getvalue())
        data[chance.randrange(min(len(data), 120))] = chance.randrange(256)
        Path("a.png").write_bytes(data)
        try:
            fit_to_show(Path("a.png"))
        except Refused:
            refusals += 1
    assert 0 < refusals < 150


def test_light_lettering_with_a_darker_detail_and_a_long_strip_stay_legible():
    lettering = Image.new("RGBA", (4, 1), "white")
    lettering.putpixel((2, 0), (200, 0, 0, 255))
    lettering.putpixel((3, 0), (0, 0, 0, 0))
    assert max(shown(lettering).getpixel((3, 0))) < 50
    assert shown(Image.new("L", (1000, 12000))).size == (800, 9600)


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_colour_profile_is_applied_before_it_is_dropped(mode):
    usual = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = usual.replace(b"rXYZ", b"????").replace(b"gXYZ", b"rXYZ").replace(b"????", b"gXYZ")
    picture = shown(Image.new("RGB", (8, 8), "red").convert(mode), icc_profile=swapped)
    assert picture.getpixel((0, 0)) == pytest.approx((0, 255, 0), abs=2)
    assert "icc_profile" not in picture.info


def test_a_damaged_profile_is_passed_over():
    assert shown(Image.new("RGB", (8, 8), "red"), icc_profile=b"?").getpixel((0, 0)) == (255, 0, 0)


def test_a_png_with_much_metadata_is_sound():
    (history := PngImagePlugin.PngInfo()).add_itxt("XML:com.adobe.xmp", "x" * 5_000_000, zip=True)
    assert shown(Image.new("RGB", (8, 8)), pnginfo=history).size == (8, 8)
