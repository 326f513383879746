"""The explorer's picture, the tutorial way: a new figure, and a text for each mine and digit."""

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from minelib import Board


def tutorial_figure(board: Board) -> Figure:
    figure, axes = plt.subplots(figsize=(8.4, 4.2))
    image = axes.imshow(board.counts, cmap="YlGnBu", vmin=-1, vmax=8)
    figure.colorbar(image, label="mines around")
    axes.set(xlabel="x", ylabel="y")
    for y, row in enumerate(str(board).split("\n")):
        for x, symbol in enumerate(row):
            if symbol != ".":
                axes.text(x, y, symbol, ha="center", va="center")
    if board.first_click:
        x, y = board.first_click
        axes.add_patch(Rectangle((x - 1.5, y - 1.5), 3, 3, fill=False, label="safe zone"))
        figure.legend()
    return figure
