"""An area of cells for those who cannot see it: as a table, and in a sentence."""

from html import escape

from minelib.views.cells import CROSSED, Area, Legend


def table(area: Area, words: list[list[str]], legend: Legend) -> str:
    """Return a table of these words, which are HTML, with each cell's marks added to its own."""
    edges = {look.edge: label for look, label in legend.items()}
    notes = [(cell, legend.get(CROSSED, "crossed")) for cell in area.crossed]
    for outline in area.outlines:
        xs, ys = outline.box
        notes += [((x, y), edges.get(outline.colour, "")) for y in ys for x in xs]
    rows = [row.copy() for row in words]
    for (x, y), note in notes:
        if note and y < len(rows) and x < len(rows[0]):
            rows[y][x] += f", {note}"
    across, down = map(escape, area.axes)
    heads = "".join([f"<th scope=col>{x}" for x in area.numbers(0)])
    lines = [
        f"<tr><th scope=row>{y}<td>{'<td>'.join(row)}"
        for y, row in zip(area.numbers(1), rows, strict=True)
    ]
    caption = f"{escape(area.title)}{'. ' * bool(area.title)}Across: {across}. Down: {down}."
    return (
        f'<table data-axes="{across}, {down}"><caption>{caption}</caption>'
        f"<tr><td>{heads}{''.join(lines)}</table>"
    )


def sentence(area: Area, kind: str, news: list[str], legend: Legend) -> str:
    height, width = area.values.shape
    if area.crossed:
        news = [*news, f"crossed as {legend.get(CROSSED, 'wrong')}: {len(area.crossed)}"]
    title = f", titled {area.title}" * bool(area.title)
    return "; ".join([f"A {kind}, {width} across and {height} down{title}", *news]) + "."
