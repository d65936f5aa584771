"""Turn one bot's orders into the server's commands."""
