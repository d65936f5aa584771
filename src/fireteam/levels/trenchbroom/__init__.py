"""Maps drawn in TrenchBroom, or in any editor that saves Quake's .map text."""
