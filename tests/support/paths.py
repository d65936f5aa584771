"""Where the tests find things."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
EXAMPLES = ROOT / "examples"
SAMPLES = ROOT / "tests" / "promises" / "samples"  # one of each version of each format
