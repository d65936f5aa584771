"""A page made of plain blocks. All text is escaped here, and the page runs no script and loads nothing."""

import base64
import io
import math
import re
from collections.abc import Iterator, Sequence
from html import escape
from importlib import resources
from typing import TYPE_CHECKING, Literal, NamedTuple

from fireteam.stats.intervals import Estimate, spell_apart

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Tone = Literal["", "good", "bad", "open", "faint", "name", "code", "red", "blue"]

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_LOGO = (
    '<svg viewBox="0 0 32 32" aria-hidden="true"><rect width="32" height="32" rx="8" fill="#ffb340"/>'
    '<path fill="#17120a" d="M16 5l5 9-5-2.4-5 2.4zM9.5 16l5 9-5-2.4-5 2.4zM22.5 16l5 9-5-2.4-5 2.4z"/></svg>'
)


class Cell(NamedTuple):
    text: str
    detail: str = ""  # in small print
    tone: Tone = ""
    link: str = ""  # "#anchor", or a path beside the page
    tip: str = ""
    fill: float = 0.0  # from -1 to 1: how deeply to shade it, orange below zero and green above
    result: str = ""  # names the match that the studio opens in place of following the link

    @staticmethod
    def of(estimate: Estimate | None, spec: str, tone: Tone = "") -> "Cell":
        return Cell(*spell_apart(estimate, spec), tone)


class Span(NamedTuple):
    """An interval, drawn on a scale from -`reach` to `reach`."""

    estimate: Estimate
    reach: float


Line = Sequence[str | Cell | Span]


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Line]
    caption: str = ""
    layout: str = "l"  # a letter a column: "l" for text; any other, or none, for figures
    dense: bool = False  # a large matrix, with its headings upright


class Picture(NamedTuple):
    data: bytes
    kind: Literal["png", "svg+xml"]
    caption: str
    is_chart: bool = False  # drawn on white, which the page turns dark

    @staticmethod
    def of(figure: "Figure", caption: str, kind: Literal["png", "svg"] = "svg") -> "Picture":
        """Take "png" for a figure of many thousand marks."""
        import matplotlib

        buffer = io.BytesIO()
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "fireteam"}):
            figure.savefig(buffer, format=kind, dpi=144, metadata={"Date": None} if kind == "svg" else None)
        return Picture(buffer.getvalue(), "png" if kind == "png" else "svg+xml", caption, is_chart=True)


class Gallery(NamedTuple):
    pictures: Sequence[Picture]
    across: int = 2


class Heading(NamedTuple):
    text: str


class Note(NamedTuple):
    """Set apart from the text: a warning, or how a setting departs from a paper's."""

    label: str
    text: str


class Verbatim(NamedTuple):
    text: str


class Fold(NamedTuple):
    """Shut until the reader opens it or follows a link into it."""

    summary: str
    blocks: Sequence["Block"]
    anchor: str = ""
    open: bool = False


Block = str | Table | Picture | Gallery | Heading | Note | Verbatim | Fold


class Section(NamedTuple):
    title: str
    blocks: Sequence[Block]


def render(title: str, subtitle: str, lead: str, sections: Sequence[Section]) -> bytes:
    sections = [section for section in sections if section.blocks]
    style = resources.files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    anchors = [re.sub(r"\W+", "-", section.title.lower()) for section in sections]
    parts = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title><style>{style}</style></head><body>",
        f"<header>{_LOGO}<h1>{escape(title)}</h1><p>{escape(subtitle)}</p></header><nav>",
        *(f'<a href="#{to}">{escape(each.title)}</a>' for to, each in zip(anchors, sections, strict=True)),
        f'</nav><main><p class="lead">{escape(lead)}</p>',
    ]
    for anchor, section in zip(anchors, sections, strict=True):
        parts += f'<section id="{anchor}"><h2>{escape(section.title)}</h2>', *_blocks(section.blocks)
        parts.append("</section>")
    return "\n".join([*parts, "</main></body></html>\n"]).encode(errors="replace")


def _blocks(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case str():
                yield f"<p>{escape(block)}</p>"
            case Heading(text):
                yield f"<h3>{escape(text)}</h3>"
            case Note(label, text):
                yield f"<aside><b>{escape(label)}</b> {escape(text)}</aside>"
            case Verbatim(text):
                yield f"<pre>{escape(text)}</pre>"
            case Table():
                yield from _table(block)
            case Picture(data, kind, caption, is_chart):
                source, text = f"data:image/{kind};base64,{base64.b64encode(data).decode()}", escape(caption)
                image = f'<img alt="{text}" src="{source}"{" class=chart" * is_chart}>'
                yield f"<figure>{image}<figcaption>{text}</figcaption></figure>"
            case Gallery(pictures, across):
                yield f'<div class="gallery" style="--across:{across}">{"".join(_blocks(pictures))}</div>'
            case Fold(summary, inner, anchor, is_open):
                yield f"<details{' open' * is_open}><summary>{escape(summary)}</summary>"
                yield f'<div id="{escape(anchor)}">' if anchor else "<div>"
                yield from _blocks(inner)
                yield "</div></details>"


def _table(table: Table) -> Iterator[str]:
    words = [letter == "l" for letter in table.layout.ljust(len(table.columns))]
    yield f'<div class="sheet{" dense" * table.dense}"><table>'
    if table.caption:
        yield f"<caption>{escape(table.caption)}</caption>"
    heads = zip(table.columns, words, strict=True)
    yield "<tr>" + "".join(f"<th{' class=l' * left}><span>{escape(name)}</span>" for name, left in heads)
    for row in table.rows:
        yield "<tr>" + "".join(map(_cell, row, words))
    yield "</table></div>"


def _cell(cell: str | Cell | Span, left: bool) -> str:
    if isinstance(cell, str):
        return f"<td{' class=l' * left}>{escape(cell)}"
    if isinstance(cell, Span):
        return f"<td>{_span(cell)}"
    text = escape(cell.text)
    if cell.link:
        result = f' data-result="{escape(cell.result)}"' * bool(cell.result)
        text = f'<a href="{escape(cell.link)}"{result}>{text}</a>'
    if cell.tone:
        text = f"<span class={cell.tone}>{text}</span>"
    if cell.detail:
        text += f" <small>{escape(cell.detail)}</small>"
    tip = f' title="{escape(cell.tip)}"' if cell.tip else ""
    shade = f"{'#1a9e6e' if cell.fill > 0 else '#e8772e'}{round(min(abs(cell.fill), 1) * 130):02x}"
    return f"<td{' class=l' * left}{tip}{f' style=background:{shade}' * bool(cell.fill)}>{text}"


def _span(span: Span) -> str:
    if math.isnan(span.estimate.value):
        return ""
    value, low, high = (80 + 75 * max(-1.06, min(1.06, each / (span.reach or 1))) for each in span.estimate)
    return (
        '<svg class="span" width="160" height="18"><path class="zero" d="M80 0v18"/>'
        f'<path d="M{low:.0f} 9H{high:.0f}"/><circle cx="{value:.0f}" cy="9" r="4"/></svg>'
    )
