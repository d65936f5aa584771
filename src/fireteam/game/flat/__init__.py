"""Percepts and orders as flat records: all that passes between a world and a team during a match."""
