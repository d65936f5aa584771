"""Step 6: does the change help? One match says little, so play until a test decides.

python examples/6_compare.py
"""

from pathlib import Path

import fireteam as ft

BEFORE, AFTER = (Path(__file__).with_name(name) for name in ("3_strategy.shop", "5_guard.shop"))


def main(minutes: float = 5, max_matches: int = 60, jobs: int | None = None) -> None:
    for opponent in (BEFORE, "dom-improved"):
        print(ft.compare(AFTER, opponent, mode="dom", minutes=minutes, max_matches=max_matches, jobs=jobs))


if __name__ == "__main__":  # the matches run in other processes, which import this file
    main()
