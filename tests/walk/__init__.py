"""A seeded random walk of real gestures, with every number on screen checked after each step."""
