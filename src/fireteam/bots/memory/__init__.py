"""What a bot believes about players, items and objectives, and the messages that tell of them."""
