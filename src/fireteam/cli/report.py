"""`fireteam report`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument

from fireteam.cli.shared.options import AsJson


def report(
    folder: Annotated[Path, Argument(metavar="DIR", help="A tournament's folder, from any release.")],
    as_json: AsJson = False,
) -> None:
    """Write a tournament's CSV file and report again, without playing."""
    from fireteam.lab.tournament import reports

    found = reports.report(folder)
    if as_json:
        files = [
            {"matches": it.matches, "results": str(it.results), "report": str(it.page)}
            for it in (found, *found.earlier)
        ]
        print(json.dumps(files[0] | {"standings": found.standings.as_dicts(), "earlier": files[1:]}))
        return
    print(found.standings, end="\n\n")
    print(f"{found.matches:,} matches. See {found.page} and {found.results}.")
    for each in found.earlier:
        print(f"{each.matches:,} from an earlier version of Fireteam are in {each.page} and {each.results}.")
