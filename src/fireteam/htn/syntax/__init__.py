"""Read domains and problems from text."""
