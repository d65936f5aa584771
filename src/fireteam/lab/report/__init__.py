"""Write results as a table and as a page."""
