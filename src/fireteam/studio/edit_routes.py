"""Routes for the plan editor."""

from msgspec import Struct
from starlette.routing import BaseRoute

from fireteam.studio.plan_tree import plan_tree
from fireteam.studio.web import post


class _Text(Struct):
    text: str
    name: str = "plan"


def routes() -> list[BaseRoute]:
    return [post("/api/plan/tree", _Text, lambda _, asked: plan_tree(asked.text, asked.name))]
