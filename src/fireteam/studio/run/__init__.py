"""The Run view's side of the server."""
