import numpy as np
import pytest

from gausslab.model.kronecker import exponential_correlation
from gausslab.views.table import CellMask, Crossings, DenseSource, KroneckerSource
from gausslab.views.table.colours import is_light, palette
from gausslab.views.table.sources import Span

rng = np.random.default_rng(0)
U, V = (rng.normal(size=(k, k)) + 1j * rng.normal(size=(k, k)) for k in (7, 11))


def parts(tiles, values):
    for a, b in np.ndindex(tiles.codes.shape):
        yield (a, b), values[slice(*tiles.row_edges[a : a + 2]), slice(*tiles.column_edges[b : b + 2])]


@pytest.mark.parametrize("share", [1, 2, 3, 8, 20, 100])
@pytest.mark.parametrize("kind", ["columns", "rows", "dense"])
def test_each_tile_shows_its_largest_value_with_its_phase(kind, share):
    C = np.kron(U, V) if kind == "rows" else np.kron(V, U)
    source = DenseSource(C) if kind == "dense" else KroneckerSource(U, V, kind)
    tiles = source.tiles(Span(range(5, 40), share), Span(range(30, 77), share), "covariance")
    assert tiles.row_edges[0] <= 5 < 40 <= tiles.row_edges[-1]
    assert np.diff(tiles.row_edges).min() >= min(share, 77)
    limit = source.limit("covariance").value
    assert limit == pytest.approx(abs(C).max())
    for place, cells in parts(tiles, C / limit):
        magnitude, phase = divmod(int(tiles.codes[place]), 256)
        assert magnitude / 255 == pytest.approx(abs(cells).max(), abs=0.01)
        assert abs(cells - magnitude / 255 * np.exp(2j * np.pi * phase / 256)).min() < 0.03


@pytest.mark.parametrize("share", [1, 3, 30])
def test_patterns_cover_the_tiles_that_hold_a_lit_cell(share):
    source, span = KroneckerSource(U, V), Span(range(9, 77), share)
    rows, columns = source.product.governed("V", 2, 9)
    mask = np.outer(rows, columns) | np.outer(columns, rows)
    for each, pattern in (
        (source, Crossings(rows, columns, mirrored=True)),
        (DenseSource(1.0 * mask), CellMask(mask)),
    ):
        tiles = each.tiles(span, span, "covariance")
        lit = pattern.covers(tiles.row_edges, tiles.column_edges)
        assert lit.any()
        assert all(lit[place] == cells.any() for place, cells in parts(tiles, mask))


def test_a_thin_negative_band_survives_pooling():
    source = KroneckerSource(np.eye(256), -exponential_correlation(256, 0))
    span = Span(range(65_536), 100)
    assert (source.tiles(span, span, "covariance").codes.diagonal() == 0xFF80).all()


@pytest.mark.parametrize("dark", [False, True])
def test_text_has_contrast_on_every_colour(dark):
    colours = palette(dark)
    channels = np.stack([colours >> shift & 255 for shift in (16, 8, 0)], -1) / 255
    linear = np.where(channels < 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    luminance = linear @ [0.2126, 0.7152, 0.0722] + 0.05
    assert np.where(is_light(colours), luminance / 0.05, 1.05 / luminance).min() >= 4.5
    assert len(set(colours[:256])) == 1  # zero has no phase
