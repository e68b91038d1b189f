"""Start Gausslab from a checkout: `python main.py [FILE]`."""

import sys

from gausslab.app.cli import main

if __name__ == "__main__":
    sys.exit(main())
