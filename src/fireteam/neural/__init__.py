"""Small neural networks with one hidden layer. They know nothing of shooters."""
