"""Draw a plan's outline as an SVG picture."""

from html import escape

from fireteam.posh.syntax.outline import Label, Row

# All in pixels.
CHARACTER = 7.3  # width, in a 12 px monospace font
ROW = 26
BOX = 20  # height
INDENT = 28
PADDING = 6
MARGIN = 16

_FILLS = {
    "collection": "#d9dde4",
    "drive": "#ffe0b0",
    "choice": "#fff5cc",
    "competence": "#cfe3fb",
    "pattern": "#e4d7f7",
    "adopt": "#fad4dc",
    "parallel": "#c9eeee",
    "action": "#d2efcf",
}


def as_svg(root: Row) -> str:
    drawing = _Drawing()
    drawing.labels([Label(kind, kind) for kind in _FILLS], MARGIN)
    drawing.y += ROW // 2
    drawing.row(root, MARGIN)
    width, height = round(drawing.right + MARGIN), drawing.y + MARGIN - ROW // 2
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="monospace" font-size="12">'
    )
    title = f"<title>{escape(root.labels[0].text)}</title>"
    background = '<rect width="100%" height="100%" fill="white"/>'
    return "\n".join([head, title, background, *drawing.shapes, "</svg>\n"])


class _Drawing:
    def __init__(self) -> None:
        self.shapes: list[str] = []
        self.y = MARGIN + ROW // 2  # the middle of the next row
        self.right = 0.0

    def row(self, row: Row, x: int) -> None:
        top = self.y + BOX // 2
        self.labels(row.labels, x)
        for child in row.children:
            line = f"M{x + INDENT // 2} {top}V{self.y}H{x + INDENT}"
            self.shapes.append(f'<path d="{line}" fill="none" stroke="#98a0ab"/>')
            top = self.y
            self.row(child, x + INDENT)

    def labels(self, labels: list[Label], x: float) -> None:
        for label in labels:
            # XML cannot hold every character that a plan's strings can.
            text = "".join(each if each.isprintable() else "\ufffd" for each in label.text)
            length = CHARACTER * len(text)
            if fill := _FILLS.get(label.kind):
                box = f'x="{x:.1f}" y="{self.y - BOX // 2}" width="{length + 2 * PADDING:.1f}" height="{BOX}"'
                self.shapes.append(f'<rect {box} rx="4" fill="{fill}" stroke="#98a0ab"/>')
            place = f'x="{x + PADDING:.1f}" y="{self.y + 4}" textLength="{length:.1f}"'
            self.shapes.append(
                f'<text {place} fill="{"#14181f" if fill else "#505966"}">{escape(text)}</text>'
            )
            x += length + 3 * PADDING
        self.right = max(self.right, x)
        self.y += ROW
