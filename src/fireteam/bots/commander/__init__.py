"""The commander: one HTN planner that gives a team its orders."""
