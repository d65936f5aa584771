"""The names of the sides."""

SIDES = ("red", "blue")
# In a free-for-all each player is a side.
FURTHER_SIDES = (
    *("green", "gold", "purple", "orange", "cyan", "pink", "lime"),
    *("brown", "teal", "navy", "olive", "maroon", "silver", "coral"),
)


def other_side(side: str) -> str:
    """Blue for red, and red for blue."""
    return "blue" if side == "red" else "red"
