"""What the server works out for the Watch view."""
