"""What is kept of many matches, and its sums. Matches that share a seed count as one sample."""
