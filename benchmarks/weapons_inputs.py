"""Which inputs a weapon model needs: the share of the variance in held-out shots that it explains.

    python benchmarks/weapons_inputs.py SAMPLES.csv

Each row trains as `fireteam weapons train` does, with one input more or less. The fire modes count alike.
"""

import statistics
import sys
from pathlib import Path

from fireteam.bots.combat.model_file import scales_of
from fireteam.bots.combat.model_inputs import INPUTS
from fireteam.training.weapons import methods
from fireteam.training.weapons.samples import read_samples
from fireteam.training.weapons.train import with_game_knowledge


def explained(samples, names):
    scales = scales_of(methods.expected_inputs(samples, names))
    lessons = methods.expected_lessons(with_game_knowledge(samples), scales, methods.EXPECTED_EPOCHS, 0)
    shares = []
    for lesson in lessons.values():
        list(lesson.fitting)
        _, error, constant_error = lesson.finish()
        shares.append(1 - (error / constant_error) ** 2)
    return statistics.fmean(shares)


def main():
    samples, usual = read_samples(Path(sys.argv[1])), set(methods.EXPECTED_INPUTS)
    print(f"{sum(len(each.damage) for each in samples.shots.values()):,} shots")
    print(f"the usual inputs: {explained(samples, methods.EXPECTED_INPUTS):.1%}")
    for name in INPUTS:
        share = explained(samples, sorted(usual ^ {name}, key=INPUTS.index))
        print(f"{'without' if name in usual else 'with'} {name}: {share:.1%}", flush=True)


if __name__ == "__main__":
    main()
