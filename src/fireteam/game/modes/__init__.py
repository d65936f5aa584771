"""The modes: for each its traits and its rules. To add one, write a `GameMode` and list it in `catalogue`."""
