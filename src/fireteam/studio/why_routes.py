"""Routes for asking why a bot acts."""

from starlette.routing import BaseRoute


def routes() -> list[BaseRoute]:
    return []
