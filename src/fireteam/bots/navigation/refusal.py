"""Why a bot does not go where it was told to."""

import enum


class Refusal(enum.StrEnum):
    """Why `go_to` returned False. Each is also a string that says so."""

    NO_ROUTE = "no route leads there"
    GIVEN_UP = "the bot got stuck on its way there, and has given the place up for a while"
    UNKNOWN_PLACE = "nobody knows where it is"
    UNDER_ORDERS = "a commander's order has the legs"
