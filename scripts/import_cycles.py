"""Defines an import-linter contract: no modules import each other in a cycle.

Its own contracts compare whole folders, and a game's folders do use each other.
"""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter
from typing import Any

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class NoCycles(Contract):
    """Counts every import, type-only and local ones too, except among the modules of `exempt`."""

    exempt = fields.StringField()

    def check(self, graph: ImportGraph, verbose: bool, **kwargs: Any) -> ContractCheck:
        checked = graph.modules - graph.find_descendants(str(self.exempt))
        imports = {module: graph.find_modules_directly_imported_by(module) for module in checked}
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            return ContractCheck(kept=False, metadata={"cycle": error.args[1][::-1]})
        return ContractCheck(kept=True)

    def render_broken_contract(self, check: ContractCheck) -> None:
        output.print_error(" -> ".join(check.metadata["cycle"]))
