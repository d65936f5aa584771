"""Turn names and files into teams."""
