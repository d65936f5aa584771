"""Many matches: series, comparisons, tournaments and tuning, with their results and reports."""
