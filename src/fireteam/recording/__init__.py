"""Recordings. The modules that read one import neither the game nor numpy; `capture` is what writes."""
