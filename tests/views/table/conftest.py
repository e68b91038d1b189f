import pytest

from gausslab.views.table import HeatTable


@pytest.fixture
def shown(qtbot):
    def show(source, display="covariance", size=(640, 560), **options):
        table = HeatTable("Table", **options)
        qtbot.addWidget(table)
        table.set_source(source)
        table.set_display(display)
        table.resize(*size)
        with qtbot.waitExposed(table):
            table.show()
        return table

    return show
