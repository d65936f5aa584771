"""The digests of matches across the modes, maps and shipped teams.

Run it before and after a change that must not alter play, on one machine, and compare the output.
"""

import fireteam as ft

MATCHES = [
    dict(red="posh", blue="stock", mode="ctf", map="ramparts", minutes=20),
    dict(red="ace", blue="posh", mode="ctf", map="boilerworks"),
    dict(red="loners", blue="ace@3", mode="ctf", map="badlands", weapons_stay=False),
    dict(red="htn-dynamic", blue="dom-improved", mode="dom", points_known=False),
    dict(red="htn-half", blue="dom-standard", mode="dom", score_limit=50),
    dict(red="stock", blue="ace", mode="dom"),
    dict(red="htn-all", blue="ace", mode="ddom"),
    dict(red="ace", blue="neural", mode="tdm", friendly_fire=0.5),
    dict(red="stock", blue="neural-paper", mode="tdm", map="ramparts", size=8, tick=0.1, minutes=2),
    dict(red="neural", blue="random-weapon", also=["stock", "ace"], mode="dm"),
]

if __name__ == "__main__":
    for seed, match in enumerate(MATCHES):
        result = ft.play(**{"minutes": 5, "seed": seed} | match)
        print(result.digest, result.mode, result.map, *result.teams.values(), *result.score.values())
