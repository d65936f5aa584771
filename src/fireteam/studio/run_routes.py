"""Routes for starting matches and browsing their results."""

from starlette.routing import BaseRoute


def routes() -> list[BaseRoute]:
    return []
