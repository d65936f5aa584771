"""Turn one bot's orders into a client's controls."""
