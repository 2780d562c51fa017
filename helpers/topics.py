"""The six topics, in the order of their lessons. Each is a package in helpers."""

TOPICS = ("poker", "three_card", "integration", "bagels", "boggle", "movie")
