"""What an author builds on: `Bot` and `Team`, and the memory, navigation, combat and radio under them."""
