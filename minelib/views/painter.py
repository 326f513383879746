"""The one board painter. Each look is drawn once, as a tile, and NumPy lays the tiles."""

from functools import lru_cache

import numpy as np

from minelib.views.canvas import Canvas, Pixels, lettering
from minelib.views.cells import Grid, Legend, Look
from minelib.views.palette import CROSS, PAPER, RULE, SCALE_STEPS, SHADES

ROOM = (860, 396)  # With its sliders and caption, this fits JupyterLab on a 1366x768 screen.
LARGEST_CELL = 48
SMALLEST_LETTERED_CELL = 9
LEGEND_WIDTH = 132
AXIS, TITLE, MARGIN = 38, 24, 6  # pixels for an axis with its numbers, a title and the border


@lru_cache(maxsize=1024)
def tile(look: Look, size: int) -> Pixels:
    """Draw one cell."""
    canvas = Canvas(size, size, look.colour)
    if look.crossed:
        y, x = np.indices((size, size))
        on_diagonal = np.minimum(abs(x - y), abs(x + y - size + 1)) <= size // 12
        canvas.pixels[on_diagonal] = CROSS * SHADES
    if look.symbol and size >= SMALLEST_LETTERED_CELL:
        digits = look.symbol.isascii()
        share = min(0.68, 1.15 / len(look.symbol)) if digits else 0.9
        canvas.write(look.symbol, size // 2, size // 2, max(round(size * share), 5), 0.5, digits)
    if size >= 6:
        canvas.fill(0, 0, size, 1 + size // 64, RULE)
        canvas.fill(0, 0, 1 + size // 64, size, RULE)
    if look.edge is not None:
        canvas.outline(0, 0, size, size, look.edge, pen(size))
    return canvas.pixels


def pen(size: int) -> int:
    return max(2, round(size / 12))


def paint_cells(grid: Grid, size: int) -> Pixels:
    """Return the grid's cells and outlines, each cell `size` pixels wide."""
    height, width = grid.kinds.shape
    tiles = np.stack([tile(look, size) for look in grid.looks])
    canvas = Canvas(width * size + 1, height * size + 1, RULE)
    canvas.paste(tiles[grid.kinds].swapaxes(1, 2).reshape(height * size, width * size), 0, 0)
    for (x, y), look in grid.marks.items():
        canvas.pixels[y * size : (y + 1) * size, x * size : (x + 1) * size] = tile(look, size)
    for cells, colour in grid.outlines:
        xs, ys = zip(*cells, strict=True)
        right, bottom = (max(xs) + 1) * size + 1, (max(ys) + 1) * size + 1
        box = (min(xs) * size, min(ys) * size, right, bottom)
        canvas.outline(*box, PAPER, pen(size) + 1)  # A pale rim shows it up on dark cells.
        canvas.outline(*box, colour, pen(size))
    return canvas.pixels


@lru_cache(maxsize=4)
def axes(columns: range, row_labels: tuple[str, ...], size: int, names: tuple[str, str]) -> Pixels:
    """Draw numbered axes along the top and the left, with an empty space for the cells."""
    left, width = axis_width(row_labels[-1]), len(columns)
    canvas = Canvas(left + width * size + MARGIN, AXIS + len(row_labels) * size + MARGIN)
    every = next(step for step in (1, 2, 5, 10, 20, 50, 100) if step * size >= 20)
    for x in range(0, width, every):
        canvas.write(str(columns[x]), left + x * size + size // 2, AXIS - 10, 12, align=0.5)
    for y in range(0, len(row_labels), every):
        canvas.write(row_labels[y], left - 4, AXIS + y * size + size // 2, 12, align=1)
    canvas.write(f"{names[0]} →", left, 9)
    canvas.write(names[1], 9, AXIS + 8, align=0.5)
    canvas.write("↓", 9, AXIS + 26, align=0.5)
    return canvas.pixels


def axis_width(last_label: str) -> int:
    return AXIS + 8 * max(len(last_label) - 2, 0)


@lru_cache(maxsize=16)
def paint_legend(legend: Legend) -> Pixels:
    canvas = Canvas(LEGEND_WIDTH, ROOM[1])
    y = 8
    for look, label in legend.keys:
        canvas.paste(tile(look, 20), 6, y)
        canvas.write(label, 32, y + 10, 13)
        y += 26
    if legend.ticks:
        for line in legend.title.split("\n"):
            canvas.write(line, 5, y + 12, 13)
            y += 17
        y += 14
        for step in range(SCALE_STEPS):
            canvas.fill(6, y + 6 * step, 26, y + 6 * step + 6, step)
        canvas.outline(6, y, 26, y + 6 * SCALE_STEPS, RULE, 1)
        span = 6 * (SCALE_STEPS - 1)
        for index, label in enumerate(legend.ticks):
            canvas.write(label, 32, y + 3 + span * index // (len(legend.ticks) - 1), 13)
        y += 6 * SCALE_STEPS + 10
    return canvas.pixels[:y]


class Painting:
    """Grids side by side, as large as the room allows, and a legend."""

    def __init__(self, *grids: Grid, legend: Legend, room: tuple[int, int] = ROOM) -> None:
        top = MARGIN + (TITLE if any(grid.title for grid in grids) else 0)
        labels = [tuple(map(str, grid.rows)) for grid in grids]
        around = sum(axis_width(rows[-1]) + MARGIN for rows in labels) + MARGIN + LEGEND_WIDTH
        across = (room[0] - around) // sum(grid.kinds.shape[1] for grid in grids)
        down = (room[1] - top - AXIS - MARGIN) // max(map(len, labels))
        self.cell_size = size = max(1, min(LARGEST_CELL, across, down))
        self.origin = (MARGIN + axis_width(labels[0][-1]), top + AXIS)  # of the first grid

        frames = [
            axes(grid.columns, rows, size, grid.axes)
            for grid, rows in zip(grids, labels, strict=True)
        ]
        widths = [
            max(frame.shape[1], AXIS + lettering(grid.title, 14, True).shape[1] + MARGIN)
            for grid, frame in zip(grids, frames, strict=True)
        ]
        key = paint_legend(legend)
        height = top + max(AXIS - 8 + len(key), *map(len, frames))
        self.canvas = Canvas(MARGIN + sum(widths) + LEGEND_WIDTH, height)
        left = MARGIN
        for grid, rows, frame, width in zip(grids, labels, frames, widths, strict=True):
            self.canvas.paste(frame, left, top)
            self.canvas.paste(paint_cells(grid, size), left + axis_width(rows[-1]), top + AXIS)
            self.canvas.write(grid.title, left + AXIS, MARGIN + 10, bold=True)
            left += width
        self.canvas.paste(key, left, top + AXIS - 8)


def paint(*grids: Grid, legend: Legend, room: tuple[int, int] = ROOM) -> bytes:
    """Return a PNG of these grids."""
    return Painting(*grids, legend=legend, room=room).canvas.png()
