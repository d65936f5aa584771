"""What the server does differently for clients of UT99's Gamebots."""
