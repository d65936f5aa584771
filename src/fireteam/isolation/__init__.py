"""Run other people's code: apart from each other, against a clock, and in other processes."""
