"""What the readers of the formats share."""
