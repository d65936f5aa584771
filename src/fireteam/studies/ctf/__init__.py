"""The study of the yaPOSH capture-the-flag team."""
