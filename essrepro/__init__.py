"""Find the proteins that a cell cannot live without, from its interaction network.

>>> import essrepro
>>> data = essrepro.load("demo")
>>> essrepro.rank(data, top=10)  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .core.messages import InputError
    from .dataset.catalogue import load
    from .dataset.model import Dataset
    from .dataset.reading import read
    from .evaluation.comparison import compare
    from .evaluation.spreading import spread
    from .methods.ranking import rank, score
    from .methods.registry import method

__all__ = ["Dataset", "InputError", "compare", "load", "method", "rank", "read", "score", "spread"]

# Each name is imported on first use, so that `essrepro --help` loads nothing heavy.
_HOMES = {
    "Dataset": "dataset.model",
    "InputError": "core.messages",
    "compare": "evaluation.comparison",
    "load": "dataset.catalogue",
    "method": "methods.registry",
    "rank": "methods.ranking",
    "read": "dataset.reading",
    "score": "methods.ranking",
    "spread": "evaluation.spreading",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
