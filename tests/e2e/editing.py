"""The editor's window, worked by the places where a user sees things."""

import json
from pathlib import Path

import pytest

WIDTH, HEIGHT, ZOOM = 960, 600, 2
STAGE = (148, 44, 516, 528)  # x, y, w, h
SIDE = 676  # the left of the palette's tiles


class Editor:
    """Places on the stage are in px of the map."""

    def __init__(self, window, path, centre):
        self.path = Path(path)
        self.recovery = Path(f"{path}.recovery")
        self.window = window("--edit", path, size=f"{WIDTH}x{HEIGHT}")
        self.keys, self.do, self.shows = self.window.keys, self.window.do, self.window.shows
        x, y, w, h = STAGE
        self.origin = (x, y) if centre is None else (x + w // 2 - centre[0] * ZOOM,
                                                     y + h // 2 - centre[1] * ZOOM)

    def over(self, x, y):
        return "mousemove", self.origin[0] + x * ZOOM, self.origin[1] + y * ZOOM

    def click(self, x, y, button=1):
        self.do(*self.over(x, y), "click", button)

    def drag(self, start, end, button=1):
        self.do(*self.over(*start), "mousedown", button, *self.over(*end), "mouseup", button)

    def press(self, x, y):
        self.do("mousemove", x, y, "click", 1)

    def choose_tile(self, index):
        self.press(SIDE + index % 8 * 34 + 16, 126 + index // 8 * 34)

    def press_layer(self, row, part="name"):
        self.press(SIDE + {"eye": 10, "name": 50, "solid": 180, "lock": 262}[part], 412 + 26 * row)

    def press_for_layers(self, button):
        self.press(*{"up": (870, 381), "remove": (934, 381), "tiles": (740, 551)}[button])

    def settle(self):
        """Waits until every event so far has been dealt with."""
        self.keys("F2")
        self.shows("Rename the layer")
        self.keys("Escape")
        self.shows("editing")

    def is_changed(self):
        self.settle()
        return "* - " in self.window.title()

    def save(self):
        self.keys("ctrl+s")
        assert not self.is_changed()
        return json.loads(self.path.read_text(encoding="utf-8"))

    def kill(self):
        self.window.process.kill()
        self.window.process.wait()

    def ends(self):
        assert self.window.process.wait(30) == 0, self.window.printed()


@pytest.fixture
def editor(window):
    """A map that holds something opens with `centre` in the middle of the stage."""
    return lambda path="level.tmj", centre=None: Editor(window, path, centre)


def cells(layer):
    """The filled cells of a layer that is not encoded, by (x, y)."""
    return {(part["x"] + i % part["width"], part["y"] + i // part["width"]): gid
            for part in layer.get("chunks", [{**layer, "x": 0, "y": 0}])
            for i, gid in enumerate(part["data"]) if gid}


def boxes(layer):
    return [(each["type"], each["x"], each["y"], each["width"], each["height"])
            for each in layer["objects"]]
