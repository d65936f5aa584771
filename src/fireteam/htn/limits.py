"""How large files, terms and searches may be. Each keeps memory and Python's own stack bounded."""

MAX_BYTES = 10_000_000  # of a file
MAX_BRACKETS = 64  # lists within each other, in a file or in a term
MAX_GOALS = 200  # in one precondition or axiom body, nested ones included
MAX_TYPES = 1_000  # of an HDDL domain
MAX_TYPED = 2_000_000  # objects of an HDDL problem, each counted once for each of its types
MAX_INCLUDES = 16  # other domains that one takes items from
MAX_LIST = 5_000  # items in a list that the search builds or takes apart
MAX_TERM = 100_000  # symbols and numbers in a term that the search builds
MAX_NUMBER_BITS = 1_024  # of an integer, or of either half of a ratio
MAX_DEPTH = 150_000  # tasks on the way to one plan
MAX_PROOF_DEPTH = 5_000  # axioms and nested conditions that wait for each other
MAX_READY = 10_000  # unordered tasks that could each come next
MAX_ANSWERS = 500_000  # of one condition, where all are needed at once
MAX_OBJECTS = 4_000_000  # that a search adds to Python's heap, of about 70 bytes each
MAX_LIST_ITEMS = 20_000_000  # in the tasks on the way to one plan, of 8 bytes each
MAX_KEPT = 2_000_000  # tasks in all the plans that one search returns
MAX_REPEATS = 8  # of a task within itself in one state, where loops are detected
MAX_REMEMBERED = 500_000  # states and lists of tasks, for detecting loops; it then starts afresh

LOOKUPS_PER_NODE = 100  # so that a node limit also ends a runaway precondition

NODES, DEPTH, TIME, SIZE = "node limit", "depth limit", "time limit", "size limit"


class LimitReached(Exception):
    """Ends a search. The caller gets an outcome that names the limit, never this exception."""

    def __init__(self, limit: str, detail: str) -> None:
        super().__init__(limit, detail)
        self.limit = limit
        self.detail = detail
