"""Generate a navigation graph from geometry. Imported only when the cache has none, since it needs scipy."""
