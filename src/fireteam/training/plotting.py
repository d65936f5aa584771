"""What the pictures of trained models share."""

import io

from matplotlib.figure import Figure

REAL, PREDICTED = "#3d4656", "#e0701f"


def as_png(figure: Figure) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=110)
    return picture.getvalue()
