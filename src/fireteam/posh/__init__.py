"""POSH reactive plans for any host: it brings the context, the clock, the channels and the primitives."""

from fireteam.common.errors import InputError, UserCodeError
from fireteam.posh.check.checker import check_plans
from fireteam.posh.compile.compiler import compile_plan
from fireteam.posh.compile.program import Program
from fireteam.posh.primitives import Result, action, sense
from fireteam.posh.registry import Registry
from fireteam.posh.run.engine import Engine
from fireteam.posh.run.trace import Decision
from fireteam.posh.run.trace_file import TraceFile
from fireteam.posh.syntax.parser import load_plan, parse_plan
from fireteam.posh.syntax.printer import format_plan
from fireteam.posh.syntax.tree import Plan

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
