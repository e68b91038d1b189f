"""The command line, start-up, the document, files and lessons."""
