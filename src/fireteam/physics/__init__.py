"""How a body moves through brushes. The arena plays by it, and navigation links are proved by it."""
