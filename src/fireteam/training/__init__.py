"""Train weapon models, and learn senses and strategies."""
