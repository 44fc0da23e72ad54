"""The contract that forbids import cycles."""

import pytest
from grimp import ImportGraph

from scripts.import_cycles import NoCycles


@pytest.mark.parametrize(
    ("imports", "kept"),
    [
        ([("p.a", "p.b"), ("p.b", "p.c"), ("p.a", "p.c")], True),
        ([("p.a", "p.b"), ("p.b", "p.c"), ("p.c", "p.a")], False),
        ([("p.engine.a", "p.engine.b"), ("p.engine.b", "p.engine.a")], True),
    ],
)
def test_a_cycle_breaks_it_except_in_the_exempt_package(imports, kept):
    graph = ImportGraph()
    graph.add_module("p.engine")
    for importer, imported in imports:
        graph.add_import(importer=importer, imported=imported)
    contract = NoCycles("cycles", {"root_packages": ["p"]}, {"exempt": "p.engine"})
    assert contract.check(graph, verbose=False).kept is kept
