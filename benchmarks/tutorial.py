"""The tutorial way to draw a board: a new figure each time, and a text for each cell."""

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from minelib import Board


def tutorial_figure(board: Board) -> Figure:
    figure, axes = plt.subplots(figsize=(8.4, 4.2))
    figure.colorbar(axes.imshow(board.counts, cmap="YlGnBu", vmin=-1, vmax=8))
    for y, row in enumerate(str(board).split("\n")):
        for x, symbol in enumerate(row):
            if symbol != ".":
                axes.text(x, y, symbol, ha="center", va="center")
    return figure
