"""Start a private server, seat the players, and step it frame by frame."""
