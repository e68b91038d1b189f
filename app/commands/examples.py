"""`gausslab examples`: one a line, the name first."""

from argparse import Namespace

from ...model.language import tr
from ...model.scene.examples import EXAMPLES


def run(arguments: Namespace) -> int:
    width = max(map(len, EXAMPLES))
    for name, example in EXAMPLES.items():
        print(f"{name:{width}}  {tr(example.title)}")
    return 0
