"""A hierarchical task network planner that reads HDDL, and the files of SHOP3, JSHOP2 and JSHOP 1."""

from fireteam.common.errors import InputError, UserCodeError
from fireteam.htn.checker import check_domain
from fireteam.htn.domain import Domain, load_domain, parse_domain
from fireteam.htn.run.outcome import Outcome
from fireteam.htn.run.tree import Tree
from fireteam.htn.syntax.problems import format_problem, load_problems, parse_problems
from fireteam.htn.terms import format_term

__all__ = [
    "Domain",
    "InputError",
    "Outcome",
    "Tree",
    "UserCodeError",
    "check_domain",
    "format_problem",
    "format_term",
    "load_domain",
    "load_problems",
    "parse_domain",
    "parse_problems",
]
