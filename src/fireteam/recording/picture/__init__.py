"""Draw a recording from above, with no browser, and encode that as a picture or a clip."""
