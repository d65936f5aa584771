"""Both methods, on samples whose right answers are known."""

import json

import numpy as np
import pytest

import fireteam as ft
from fireteam.bots.combat.model_file import read_model, scales_of
from fireteam.bots.combat.model_inputs import INPUTS
from fireteam.neural.network import Network, scaled
from fireteam.training.weapons import methods
from fireteam.training.weapons.samples import Shots

# By weapon: damage of a hit, chance of one at a distance, seconds a shot, and damage to the shooter.
TRUTH = {
    "lightning_gun": (70, lambda distance: 0.2, 1.6, 0),
    "minigun": (7, lambda distance: 0.9 - distance / 2000, 0.1, 0),
    "rocket_launcher": (90, lambda distance: 0.5, 0.9, 18),
}


def write_samples(path, shots=4000, leave_out=()):
    dice, rows = np.random.default_rng(0), []
    for weapon, (damage, chance, seconds, self_damage) in TRUTH.items():
        for index, distance in enumerate(dice.uniform(100, 1500, shots)):
            row = {"match": index // 100, "weapon": weapon, "distance": distance, "seconds": seconds}
            row |= {"angle": dice.uniform(0, 3), "speed": dice.uniform(0, 500), "self_damage": self_damage}
            row["damage"] = damage * (dice.random() < chance(distance))
            rows.append({key: value for key, value in row.items() if key not in leave_out})
    path.write_text("\n".join(",".join(map(str, cells)) for cells in (rows[0], *map(dict.values, rows))))
    return path


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    return write_samples(tmp_path_factory.mktemp("samples") / "samples.csv")


def answers(path, distance):
    model = read_model(path)
    situation = model.usual_situation()
    situation[INPUTS.index("distance")] = distance
    xs = scaled(np.array([situation]), scales_of(model.inputs))
    return [model.unit * model.network(entry).predict(xs)[0] for entry in model.networks]


def test_the_papers_method_learns_the_damage_of_a_hit_with_the_papers_network(samples, tmp_path):
    fits = ft.train_weapons(samples, tmp_path / "m.json", method="paper", epochs=20)
    model = read_model(tmp_path / "m.json")
    assert answers(tmp_path / "m.json", 700) == pytest.approx([70, 7, 90], abs=1)
    assert [(each.name, each.low, each.high) for each in model.inputs] == [
        ("distance", 0, 1500),
        ("angle", 0, 2),
        ("speed", 0, 500),
    ]
    assert {np.shape(entry.hidden) for entry in model.networks} == {(50, 4)}
    assert fits["lightning_gun"].samples == pytest.approx(0.2 * 4000, rel=0.1), "hits only"


def test_the_papers_training_is_the_textbooks_from_first_weight_to_last():
    """Plain back-propagation with the paper's figures written out, on the same draws."""
    made = np.random.default_rng(0)
    raw, damage = made.uniform(0, (2000, 3.14, 600), (5200, 3)), made.uniform(1, 120, 5200)
    nothing = np.zeros(5200)
    lesson = methods.paper_lesson(
        *methods.paper_data(Shots(raw, nothing, damage, nothing, nothing)), 1, np.random.default_rng(1)
    )
    curve = list(lesson.fitting)

    dice = np.random.default_rng(1)
    start = Network.random(3, 50, dice, squashed=True)
    hidden, output = start.hidden.astype(float), start.output.astype(float)
    xs, zs = np.c_[np.minimum(raw / (1500, 2, 500), 1), nothing + 1], np.minimum(damage / 100, 1)

    def learn(order):
        for x, z in zip(xs[order], zs[order], strict=True):
            h = np.append(np.tanh(hidden @ x / 2), 1)
            y = np.tanh(output @ h / 2)
            delta = (z - y) * (1 - y**2) / 2
            hidden[:] += 0.5 * np.outer((delta * output * (1 - h**2) / 2)[:-1], x)
            output[:] += 0.5 * delta * h
        ys = np.tanh((np.tanh(xs @ hidden.T / 2) @ output[:-1] + output[-1]) / 2)
        return np.sqrt(np.mean((ys - zs) ** 2))

    errors = [learn(np.arange(5000)), learn(dice.permutation(5200))]
    network = lesson.finish()[0]
    assert [error for _, error in curve] == pytest.approx(errors, abs=1e-4)
    assert network.hidden == pytest.approx(hidden, abs=2e-3)
    assert network.output == pytest.approx(output, abs=2e-3)


def test_the_papers_method_takes_a_thousand_epochs(tmp_path):
    fits = ft.train_weapons(write_samples(tmp_path / "s.csv", 200), tmp_path / "m.json", method="paper")
    assert {fit.epochs for fit in fits.values()} == {1000}


def test_our_method_counts_misses_rate_of_fire_and_self_damage(samples, tmp_path):
    fits = ft.train_weapons(samples, tmp_path / "m.json")
    for distance in (300, 1200):
        rates = [
            (damage * chance(distance) - own) / seconds for damage, chance, seconds, own in TRUTH.values()
        ]
        assert answers(tmp_path / "m.json", distance) == pytest.approx(rates, rel=0.2)
    assert fits["minigun"].error < 0.95 * fits["minigun"].constant_error
    assert fits["lightning_gun"].epochs < 100, "with nothing to learn, it stops early"


def test_the_error_is_of_matches_that_were_not_learned_from(tmp_path):
    """Each match has a situation and a damage of its own, which can be memorised but not foreseen."""
    dice = np.random.default_rng(0)
    rows = [f"{match},minigun,{100 + 100 * match},{dice.choice([0, 7])}\n" * 200 for match in range(7)]
    (tmp_path / "s.csv").write_text("match,weapon,distance,damage\n" + "".join(rows))
    fits = [ft.train_weapons(tmp_path / "s.csv", tmp_path / f"{n}.json", seed=n)["minigun"] for n in range(8)]
    assert np.mean([fit.error for fit in fits]) > 0.8 * np.mean([fit.constant_error for fit in fits])


def test_without_seconds_the_games_rate_of_fire_stands_in(tmp_path):
    samples = write_samples(tmp_path / "s.csv", leave_out=("seconds", "match", "self_damage"))
    ft.train_weapons(samples, tmp_path / "m.json")
    assert answers(tmp_path / "m.json", 700) == pytest.approx([14 / 1.6, 7 * 0.55 * 15, 45 / 0.9], rel=0.2)
    samples.write_text(samples.read_text().replace("minigun", "catapult"))
    with pytest.raises(ft.InputError, match=r"catapult.*add the column seconds"):
        ft.train_weapons(samples, tmp_path / "other.json")


def test_a_seed_gives_the_same_model_on_any_number_of_threads(samples, tmp_path):
    for jobs in (1, 3):
        ft.train_weapons(samples, tmp_path / f"{jobs}.json", epochs=5, jobs=jobs)
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "3.json").read_bytes()


@pytest.mark.parametrize(
    ("made", "options", "complaint"),
    [
        ({"shots": 60}, {}, "at least 100 shots, and lightning_gun has 60"),
        ({"shots": 60}, {"method": "paper"}, r"at least 20 hits, and lightning_gun has \d+\. Collect more"),
        ({"shots": 200, "leave_out": ["angle"]}, {"method": "paper"}, "no column angle"),
        ({"shots": 1}, {"method": "papper"}, "Did you mean 'paper'"),
        ({"shots": 1}, {"epochs": 0}, "cannot train for 0 epochs"),
    ],
)
def test_what_cannot_be_trained_is_named(tmp_path, made, options, complaint):
    with pytest.raises(ft.InputError, match=complaint):
        ft.train_weapons(write_samples(tmp_path / "s.csv", **made), tmp_path / "m.json", **options)
    assert not (tmp_path / "m.json").exists()


def test_hits_alone_cannot_tell_damage_a_second(tmp_path):
    (tmp_path / "s.csv").write_text("weapon,distance,damage\n" + "minigun,100,7\nminigun,900,7\n" * 99)
    with pytest.raises(ft.InputError, match="no misses"):
        ft.train_weapons(tmp_path / "s.csv", tmp_path / "m.json")


def test_no_file_is_replaced_unasked_and_the_samples_never(samples, tmp_path):
    (tmp_path / "m.json").write_text("mine")
    with pytest.raises(ft.InputError, match="--force"):
        ft.train_weapons(samples, tmp_path / "m.json")
    with pytest.raises(ft.InputError, match="would replace its samples"):
        ft.train_weapons(samples, samples, force=True)
    ft.train_weapons(samples, tmp_path / "m.json", epochs=1, force=True)
    assert json.loads((tmp_path / "m.json").read_text())["version"] == 1


def test_plots_are_written_for_each_input_and_only_of_fitting_samples(samples, tmp_path):
    ft.train_weapons(samples, tmp_path / "m.json", method="paper", epochs=2)
    paths = ft.plot_weapons(tmp_path / "m.json", tmp_path / "plots", samples=samples)
    names = ["fit-distance", "fit-angle", "fit-speed", "best-weapon", "learning-curves", "usage"]
    assert [path.stem for path in paths] == names
    assert all(path.read_bytes().startswith(b"\x89PNG") for path in paths)
    with pytest.raises(ft.InputError, match="--force"):
        ft.plot_weapons(tmp_path / "m.json", tmp_path / "plots")
    (tmp_path / "other.csv").write_text("weapon,distance,angle,speed,damage\nrailgun,1,1,1,100\n")
    with pytest.raises(ft.InputError, match="none of these samples is of the model's weapons"):
        ft.plot_weapons(tmp_path / "m.json", tmp_path / "more", samples=tmp_path / "other.csv")
