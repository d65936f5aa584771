"""A folder in which a test writes teams and tournaments."""

import shutil
import textwrap
import time

import psutil
from support.scenes import YARD


class Desk:
    """A teacher's folder, with the yard in it."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"
        shutil.copy(YARD, folder)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    def bot(self, name, *think, top=""):
        head = f"import ctypes, itertools, os, pathlib, random, sys, time\nimport fireteam as ft\n{top}\n"
        body = "".join(f"        {line}\n" for line in think or ["pass"])
        return self.write(name, f"{head}class B(ft.Bot):\n    def think(self):\n{body}")

    def tournament(self, teams, more="", name="cup.toml"):
        return self.write(name, f'teams = {teams}\nmaps = ["yard.toml"]\nsize = 1\nminutes = 0.1\n{more}')

    @staticmethod
    def wait_for(condition):
        deadline = time.monotonic() + 300
        while not (found := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return found

    @staticmethod
    def has_ended(pid):
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True
