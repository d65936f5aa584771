"""The studio: watch a match, see why each bot acts, and edit its plan, in the browser."""
