"""Qt widgets: one folder per workspace, and the parts that they share."""
