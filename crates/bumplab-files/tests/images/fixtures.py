"""Remake the files in fixtures/ with other people's encoders and decoders.

Usage: python fixtures.py PNGSUITE_FOLDER. It needs numpy, pillow, pypng, tifffile, imagecodecs
and OpenEXR. The files in fixtures/cases/ are bug reports, and those in fixtures/0.1.0/ were written
by that release: neither is remade.
"""

import itertools
import random
import struct
import sys
from pathlib import Path

import imagecodecs
import numpy as np
import OpenEXR
import png
import tifffile
from numpy.typing import NDArray
from PIL import Image, ImageOps

OUT = Path(__file__).parent / "fixtures"
WIDTH, HEIGHT = 7, 5


def pattern(channels: int, width: int = WIDTH, height: int = HEIGHT) -> NDArray[np.uint16]:
    """Return the samples that `pattern` in fixtures.rs expects, at 16 bits."""
    y, x, channel = np.mgrid[:height, :width, :channels]
    return np.squeeze((x * 4001 + y * 9001 + channel * 15013 + 300) % 65536).astype(np.uint16)


def as_bytes(channels: int) -> NDArray[np.uint8]:
    return (pattern(channels) >> 8).astype(np.uint8)


def as_floats(channels: int) -> NDArray[np.float32]:
    """Return whole multiples of 1/64 from -1 to 3, which a half holds exactly."""
    return (as_bytes(channels) / 64 - 1).astype(np.float32)


def by_pillow() -> None:
    grey, rgb, rgba = (Image.fromarray(as_bytes(n)) for n in (1, 3, 4))
    rgb.save(OUT / "rgb-8.bmp")
    grey.save(OUT / "grey-8.tga")
    rgba.save(OUT / "rgba-8-rle.tga", compression="tga_rle")
    rgba.save(OUT / "rgba-8.webp", lossless=True, exact=True)
    rgb.save(OUT / "rgb-8-lzw.tif", compression="tiff_lzw")
    Image.fromarray(as_bytes(2)).save(OUT / "greyalpha-8.tif")
    padded = rgb.copy()
    padded.putalpha(0)
    padded.save(OUT / "padded.tga")
    Image.fromarray(as_bytes(1) > 127).save(OUT / "bilevel.tif")


def by_tifffile() -> None:
    planes = np.moveaxis(pattern(3), 2, 0)
    files = {
        "grey-16-big-endian.tif": (pattern(1), {"byteorder": ">"}),
        "grey-16-tiled.tif": (pattern(1), {"tile": (16, 16), "compression": "zlib"}),
        "grey-16-signed.tif": ((pattern(1) ^ 0x8000).view(np.int16), {}),
        "grey-16-white-is-zero.tif": (~pattern(1), {"photometric": "miniswhite"}),
        "rgb-16-planes.tif": (planes, {"photometric": "rgb", "planarconfig": "separate"}),
        "rgba-16.tif": (pattern(4), {"photometric": "rgb", "extrasamples": ["unassalpha"]}),
        "grey-float-32.tif": (as_floats(1), {}),
        "grey-float-64.tif": (as_floats(1).astype(np.float64), {}),
        "rgb-float-16.tif": (as_floats(3).astype(np.float16), {"photometric": "rgb"}),
    }
    for name, (samples, options) in files.items():
        tifffile.imwrite(OUT / name, samples, metadata=None, software=False, **options)


def by_openexr() -> None:
    ramp = np.tile(np.arange(4, dtype=np.float32) / 4, (4, 1))
    layer = {f"View.Combined.{name}": as_floats(3)[..., i].copy() for i, name in enumerate("RGB")}
    files = {
        "rgb-float-half.exr": ({"RGB": as_floats(3).astype(np.float16)}, OpenEXR.PIZ_COMPRESSION),
        "rgba-float.exr": ({"RGBA": as_floats(4)}, OpenEXR.ZIP_COMPRESSION),
        "rgb-float-layer.exr": (layer, OpenEXR.ZIPS_COMPRESSION),
        "grey-float-z.exr": ({"Z": as_floats(1)}, OpenEXR.NO_COMPRESSION),
        "ramp-float.exr": ({"Y": ramp}, OpenEXR.ZIP_COMPRESSION),
        "ramp-half.exr": ({"Y": ramp.astype(np.float16)}, OpenEXR.ZIP_COMPRESSION),
    }
    for name, (channels, compression) in files.items():
        OpenEXR.File({"compression": compression}, channels).write(str(OUT / name))


def stored_as(kind: str, samples: NDArray[np.uint16]) -> NDArray[np.generic]:
    """Return the numbers that `samples_of` in tiff.rs expects of this kind of sample."""
    high = samples >> 8
    numbers = {
        "u1": high,
        "i1": high.astype(int) - 128,
        "u2": samples,
        "i2": samples.astype(int) - 32768,
        "u4": samples.astype(np.uint32) * 65537,
        "i4": samples.astype(int) - 32768,
    }
    return numbers.get(kind, high / 64 - 1).astype(kind)


def tiff_layouts(count: int = 48) -> None:
    """Save 19 x 18 pixels, which is 2 x 2 tiles, in a seeded choice of all the ways to combine these."""
    bands = {
        "grey": ("minisblack", [], [0]),
        "grey.more": ("minisblack", [0, 0, 0], [0, 5, 6, 7]),
        "greyalpha": ("minisblack", [0, 2], [0, 5, 1]),
        "rgb": ("rgb", [], [0, 1, 2]),
        "rgb.gdal": ("minisblack", [0, 0], [0, 1, 2]),
        "rgb.more": ("rgb", [0], [0, 1, 2, 5]),
        "rgba": ("rgb", [0, 2], [0, 1, 2, 5, 3]),
    }
    ways = itertools.product(
        bands,
        ["u1", "i1", "u2", "i2", "u4", "i4", "f2", "f4", "f8"],
        ["none", "packbits", "lzw", "zlib", "zstd", "lzw.predictor", "zlib.predictor", "zstd.predictor"],
        ["strips", "tiles"],
        ["contig", "separate"],
        ["little", "big"],
        ["classic", "bigtiff"],
    )
    for way in random.Random(1978).sample(list(ways), count):
        name, kind, codec, chunks, planes, order, version = way
        photometric, extras, picked = bands[name]
        samples = stored_as(kind, pattern(8, 19, 18)[..., picked])
        tifffile.imwrite(
            OUT / "layouts" / ("-".join(way) + ".tif"),
            np.squeeze(np.moveaxis(samples, 2, 0) if planes == "separate" else samples),
            photometric=photometric,
            extrasamples=extras or None,
            planarconfig=planes if len(picked) > 1 else None,
            compression=codec.split(".")[0],
            predictor="." in codec,
            byteorder="<" if order == "little" else ">",
            bigtiff=version == "bigtiff",
            metadata=None,
            **({"tile": (16, 16)} if chunks == "tiles" else {"rowsperstrip": 7}),
        )


def tiff_colours() -> None:
    """Save the colour models that need converting, each beside a PNG of it as libtiff shows it."""
    out = OUT / "colours"
    y, x = np.mgrid[:20, :24]
    rgb = np.dstack([60 + 6 * x, 200 - 7 * y, 90 + 2 * x + 3 * y]).astype(np.uint8)
    picture = Image.fromarray(rgb)
    picture.quantize(200).save(out / "palette-8.tif", compression="tiff_lzw")
    table = (pattern(3, 16, 1).T >> 8) * 257
    indices = ((x + y) % 16).astype(np.uint8)
    colour_map = (320, "H", 48, table.ravel())
    tifffile.imwrite(out / "palette-4.tif", indices, bitspersample=4, extratags=[colour_map])
    picture.convert("1").save(out / "fax.tif", compression="group4")
    picture.convert("1").save(out / "fax-backwards.tif", compression="group4", tiffinfo={266: 2})
    picture.convert("YCbCr").save(out / "ycbcr.tif", compression="tiff_lzw")
    picture.convert("YCbCr").save(out / "jpeg-tables.tif", compression="jpeg", strip_size=24 * 3 * 8)
    picture.save(out / "jpeg-rgb.tif", compression="jpeg")
    picture.convert("L").save(out / "jpeg-grey.tif", compression="jpeg")
    tifffile.imwrite(out / "jpeg-tiles.tif", rgb, compression="jpeg", subsampling=(2, 2), tile=(16, 16))
    ycbcr = np.array(picture.convert("YCbCr"))
    changes = {"palette-4.tif": {262: 3}}
    for across, down, black in (2, 2, 0), (4, 1, 16):
        blocks = ycbcr.reshape(20 // down, down, 24 // across, across, 3).swapaxes(1, 2)
        units = np.dstack([blocks[..., 0].reshape(*blocks.shape[:2], -1), blocks[:, :, 0, 0, 1:]])
        strips = (imagecodecs.zlib_encode(rows.tobytes()) for rows in np.split(units, [12 // down]))
        name = f"ycbcr-{across}x{down}.tif"
        options = {"photometric": "ycbcr", "compression": "zlib", "rowsperstrip": 12}
        tifffile.imwrite(out / name, strips, shape=rgb.shape, dtype="u1", **options)
        codes = [black, 255 - black, 128, 255 - black, 128, 255 - black]
        changes[name] = {530: (across, down), 532: [part for code in codes for part in (code, 1)]}
    for name, tags in changes.items():
        with tifffile.TiffFile(out / name, mode="r+") as file:
            for code, value in tags.items():
                file.pages.first.tags[code].overwrite(value)
    for path in out.glob("*.tif"):
        shown = imagecodecs.tiff_decode(path.read_bytes(), asrgb=True)
        Image.fromarray(shown[..., :3]).save(path.with_suffix(".png"))


def exr_layers() -> None:
    """Save the pattern as the picture among other layers, or in windows of other sizes."""

    def layer(prefix: str, names: str, scale: float = 1) -> dict[str, NDArray[np.float32]]:
        return {prefix + name: as_floats(4)[..., i] * np.float32(scale) for i, name in enumerate(names)}

    def window(left: int, top: int, right: int, bottom: int) -> tuple[NDArray[np.int32], ...]:
        return np.array([left, top], np.int32), np.array([right, bottom], np.int32)

    def save(name: str, channels: dict[str, NDArray[np.float32]], **header: object) -> None:
        OpenEXR.File(header, channels).write(str(OUT / "layers" / name))

    save("depth.exr", layer("paint.", "RGB") | layer("", "Z", 2))
    save("own-alpha.exr", layer("a.AO.", "RGBA", 2) | layer("a.Combined.", "RGB"))
    save("unclear.exr", layer("ao.", "RGB") | layer("height.", "Y"))
    save("overscan.exr", layer("", "RGB"), dataWindow=window(-2, -1, 4, 3), displayWindow=window(0, 0, 5, 2))
    for name, second in ("parts.exr", "rgba"), ("unclear-parts.exr", "normal"):
        parts = [OpenEXR.Part({}, layer("", "RGB", 2), "ao"), OpenEXR.Part({}, layer("", "RGB"), second)]
        OpenEXR.File(parts).write(str(OUT / "layers" / name))


def with_metadata() -> None:
    """Save files as editors leave them, for the tests of replacing one."""
    out = OUT / "metadata"
    exif = Image.Exif()
    exif.update({274: 6, 282: 72.0, 283: 300.0, 296: 2, 305: "Paint 9"})
    exif.get_ifd(0x8769)[36867] = "2020:01:02 03:04:05"
    exif[0x8769] = 0
    Image.fromarray(as_bytes(3)).save(out / "turned.tif", exif=exif)
    geo = [(33550, "d", 3, (2, 2, 0)), (700, "B", 6, b"<xmp/>"), (34675, 7, 20, bytes(16) + b"RGB ")]
    tifffile.imwrite(
        out / "mapped.tif", pattern(3), photometric="rgb", byteorder=">", resolution=(72, 300), extratags=geo
    )
    header = {"owner": "Ann", "aLongAttributeNameOfMoreThan31Letters": 7, "pixelAspectRatio": 2.0, "z": 0.5}
    halves = {f"normal.{name}": as_floats(3)[..., i].astype(np.float16) for i, name in enumerate("XYZ")}
    OpenEXR.File(header, halves).write(str(out / "half.exr"))
    gloss = np.dstack([np.full((HEIGHT, WIDTH, 3), [0.5, 0.5, 1]), pattern(1) / 65535]).astype(np.float32)
    OpenEXR.File({}, {"RGBA": gloss}).write(str(out / "gloss.exr"))
    Image.fromarray(as_bytes(3)).save(out / "signed.tga", id_section=b"wall")
    pixels, footer = (out / "signed.tga").read_bytes()[:-26], b"TRUEVISION-XFILE.\0"
    extension = (struct.pack("<H", 495) + b"Ann").ljust(495, b"\0")
    (out / "signed.tga").write_bytes(pixels + extension + struct.pack("<II", len(pixels), 0) + footer)
    frames = [Image.fromarray(as_bytes(3) // n) for n in (1, 2)]
    frames[0].save(out / "animated.webp", save_all=True, append_images=frames[1:], lossless=True)


def jpegs() -> None:
    """Save six flat blocks under each EXIF orientation, and list them as Pillow shows them."""
    blocks = np.kron(np.array([[0, 50, 100], [150, 200, 250]]), np.ones((8, 8))).astype(np.uint8)
    lines = []
    for tag in range(1, 9):
        exif = Image.Exif()
        exif[0x0112] = tag
        path = OUT / f"orientation-{tag}.jpg"
        picture = Image.fromarray(blocks).convert("RGB" if tag % 2 else "L")
        picture.save(path, exif=exif, quality=100, optimize=True, progressive=tag > 6)
        shown = np.array(ImageOps.exif_transpose(Image.open(path)).convert("L"))
        lines.append(" ".join(map(str, [path.name, shown.shape[1], *shown[4::8, 4::8].flat])))
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (16, 24, 3), np.uint8))
    noise.save(OUT / "noise-restarts.jpg", optimize=True, restart_marker_blocks=1)
    noise.save(OUT / "noise-progressive.jpg", progressive=True)
    (OUT / "orientations.txt").write_text("\n".join(lines) + "\n")


def pngsuite(folder: Path) -> None:
    """List a checksum of each file's RGBA samples, widened to 16 bits, as PyPNG decodes them."""
    lines = []
    for path in sorted(folder.glob("*.png")):
        reader = png.Reader(filename=path)
        reader.preamble()
        reader.sbit = None  # a hint, which would make PyPNG drop the low bits
        _, _, rows, info = reader.asRGBA()
        checksum = 0
        for sample in (sample for row in rows for sample in row):
            checksum = (checksum * 31 + sample * 65535 // (2 ** info["bitdepth"] - 1)) % 2**64
        lines.append(f"{path.name} {checksum}")
    (OUT / "pngsuite.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    by_pillow()
    by_tifffile()
    by_openexr()
    tiff_layouts()
    tiff_colours()
    exr_layers()
    with_metadata()
    jpegs()
    pngsuite(Path(sys.argv[1]))
