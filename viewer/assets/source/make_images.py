#!/usr/bin/env python3
"""Makes the bundled PNGs from the text beside this script: make_images.py [FOLDER].

palette.txt gives each character a colour. In the other files, an empty line ends a block:

    part NAME       The lines below are its pixels; a dot is clear.
    sheet NAME      Makes NAME.png. Each line below is a cell of 16x16, eight to a row. It lists
                    parts from the bottom up, as NAME or NAME@X,Y. A `'` after the name turns the
                    part a quarter clockwise. `outline` rims all that came before it.
"""

import sys
from pathlib import Path

from PIL import Image

HERE = Path(__file__).resolve().parent
SIDE, COLUMNS = 16, 8
CLEAR, INK = ".", "k"

Cell = dict[tuple[int, int], str]


def blocks(path: Path) -> list[list[str]]:
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    return [block.strip().splitlines() for block in "\n".join(lines).split("\n\n") if block.strip()]


def outline(cell: Cell) -> Cell:
    steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
    return {(x + dx, y + dy): INK for x, y in cell for dx, dy in steps} | cell


def compose(line: str, parts: dict[str, list[str]]) -> Cell:
    cell: Cell = {}
    for word in line.split():
        if word == "outline":
            cell = outline(cell)
            continue
        name, _, place = word.partition("@")
        left, top = map(int, (place or "0,0").split(","))
        rows = parts[name.rstrip("'")]
        for _turn in range(name.count("'")):
            rows = ["".join(column) for column in zip(*reversed(rows))]
        cell |= {(left + x, top + y): colour for y, row in enumerate(rows)
                 for x, colour in enumerate(row) if colour != CLEAR}
    return cell


def save(cells: list[Cell], palette: dict[str, bytes], path: Path) -> None:
    rows = (len(cells) + COLUMNS - 1) // COLUMNS
    sheet = Image.new("RGBA", (SIDE * min(len(cells), COLUMNS), SIDE * rows))
    for number, cell in enumerate(cells):
        for (x, y), colour in cell.items():
            if 0 <= x < SIDE and 0 <= y < SIDE:
                at = (number % COLUMNS * SIDE + x, number // COLUMNS * SIDE + y)
                sheet.putpixel(at, (*palette[colour], 255))
    sheet.save(path, optimize=True)


def main(folder: Path) -> None:
    palette = {line[0]: bytes.fromhex(line.split()[1])
               for block in blocks(HERE / "palette.txt") for line in block}
    for source in sorted(set(HERE.glob("*.txt")) - {HERE / "palette.txt"}):
        parts: dict[str, list[str]] = {}
        for heading, *lines in blocks(source):
            kind, name = heading.split()
            if kind == "sheet":
                save([compose(line, parts) for line in lines], palette, folder / f"{name}.png")
            elif len({len(line) for line in lines}) == 1:
                parts[name] = lines
            else:
                sys.exit(f"{source}: the rows of {name} differ in length")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else HERE.parent)
