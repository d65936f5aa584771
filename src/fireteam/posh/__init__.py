"""POSH reactive plans for any host: it brings the context, the clock, the channels and the primitives."""

from fireteam.common.errors import InputError, UserCodeError
from fireteam.posh.checker import check_plans
from fireteam.posh.compiler import compile_plan
from fireteam.posh.engine import Engine
from fireteam.posh.parser import load_plan, parse_plan
from fireteam.posh.primitives import Result, action, sense
from fireteam.posh.printer import format_plan
from fireteam.posh.program import Program
from fireteam.posh.registry import Registry
from fireteam.posh.trace import Decision
from fireteam.posh.trace_file import TraceFile
from fireteam.posh.tree import Plan

__all__ = [
    "Decision",
    "Engine",
    "InputError",
    "Plan",
    "Program",
    "Registry",
    "Result",
    "TraceFile",
    "UserCodeError",
    "action",
    "check_plans",
    "compile_plan",
    "format_plan",
    "load_plan",
    "parse_plan",
    "sense",
]
