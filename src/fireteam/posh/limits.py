"""How large a plan may be. Each is far above what people write, and keeps every walk of a plan short."""

MAX_BYTES = 500_000  # of a plan's file
MAX_TOKENS = 50_000  # words, brackets and comments
MAX_BRACKETS = 32  # open at once
MAX_ARGUMENTS = 100  # in one call or one `vars`
MAX_CALL_DEPTH = 64  # definitions that call each other in a chain
MAX_ELEMENTS = 20_000  # calls and senses, with every definition written out at every use

VERSION = 1  # of the extensions; a plan may ask for one with `(version N)`
