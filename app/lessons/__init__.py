"""The built-in lessons, which are the .toml files in this folder."""

from functools import cache
from pathlib import Path

SUFFIX = ".toml"
BUILT_IN = {
    name: Path(__file__).with_name(name + SUFFIX)
    for name in (
        "lesson-product",
        "lesson-stability",
        "lesson-lmmse",
        "lesson-kronecker",
        "lesson-definiteness",
    )
}


@cache
def titles(name: str) -> dict[str, str]:
    """A built-in lesson's title by language, without the cost of reading its steps."""
    import tomllib

    head = BUILT_IN[name].read_text(encoding="utf-8").partition("[[step]]")[0]
    return dict(tomllib.loads(head)["title"])
