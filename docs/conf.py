"""Sphinx's settings. The pages are plain Markdown, so the table of contents is made from index.md's links."""

import re

project = "Fireteam"
extensions = ["myst_parser"]
myst_heading_anchors = 4  # spelt as code hosts spell them
smartquotes = False  # which would turn an option's two hyphens into a dash
suppress_warnings = ["misc.highlighting_failure"]  # plans are not quite Lisp

html_theme = "furo"
html_title = "Fireteam"
html_copy_source = False
html_show_copyright = False


def add_contents(app, name, source):
    if name == "index":
        for part in source[0].split("\n## ")[1:]:
            pages = "\n".join(re.findall(r"\]\((\S+)\.md\)", part))
            source[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {part.splitlines()[0]}\n\n{pages}\n```\n"


def setup(app):
    app.connect("source-read", add_contents)
