"""Reading back what `restep-view --bake` wrote."""

import json
from pathlib import Path

from PIL import Image, ImageChops


def index(folder="baked"):
    return json.loads(Path(folder, "index.json").read_text("utf-8"))


def assemble(left, top, size, folder="baked", under=(0, 0, 0, 0)):
    """A part of the world, put together as another engine would."""
    whole = Image.new("RGBA", size, under)
    for layer in index(folder)["layers"]:
        for texture in layer["textures"]:
            x, y = texture["x"] - left, texture["y"] - top
            if -1024 < x < size[0] and -1024 < y < size[1]:
                whole.alpha_composite(Image.open(Path(folder, texture["file"])),
                                      (max(x, 0), max(y, 0)), (max(-x, 0), max(-y, 0)))
    return whole


def share_that_differs(a, b, slack=0):
    red, green, blue, _ = ImageChops.difference(a, b).split()
    counts = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()
    return sum(counts[slack + 1:]) / sum(counts)
