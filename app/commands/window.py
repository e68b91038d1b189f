"""`gausslab [FILE]`: open the window."""

from argparse import Namespace

from ..startup import application


def run(arguments: Namespace) -> int:
    qt = application()
    from ...model.scene import Scene
    from ..window import MainWindow

    window = MainWindow(Scene())
    window.show()
    return qt.exec()
