"""Following routes, moving in a fight, and getting unstuck."""
