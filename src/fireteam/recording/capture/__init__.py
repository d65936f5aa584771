"""Turn a match's own objects into a recording's records. Nothing here may have an effect on play."""
