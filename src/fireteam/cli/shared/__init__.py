"""What several commands use: their options, their output, and the guard against crashes."""
