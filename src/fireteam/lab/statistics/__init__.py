"""The statistics of many matches. Matches that share a seed count as one sample; intervals are of 95%."""
