"""Many matches: series, comparisons, tournaments, grading and tuning, with their results and reports."""
