"""The Ask why views' side of the server."""
