"""`gausslab examples`: one a line, the name first."""

from argparse import Namespace

from ...model.language import tr
from ...model.scene.examples import EXAMPLES
from .. import lessons, translation


def run(arguments: Namespace) -> int:
    titles = {name: tr(example.title) for name, example in EXAMPLES.items()}
    titles |= {name: lessons.titles(name)[translation.spoken()] for name in lessons.BUILT_IN}
    width = max(map(len, titles))
    for name, title in titles.items():
        print(f"{name:{width}}  {title}")
    return 0
