"""Hand a match to somebody else: as a page, a clip or a picture."""
