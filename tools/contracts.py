"""Two import contracts that import-linter lacks. `pyproject.toml` names them."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output

PACKAGE = Path(__file__).parents[1] / "influence"
_IMPORTERS = {"__import__", "class_from_module", "import_module", "import_string"}


class _Listing(Contract):
    def faults(self, graph: ImportGraph) -> list[str]:
        raise NotImplementedError

    def check(self, graph: ImportGraph, verbose: bool, **kwargs: Any) -> ContractCheck:
        faults = self.faults(graph)
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for fault in check.metadata["faults"]:
            output.print_error(fault)


class NoCircles(_Listing):
    """Imports inside functions, and those only for type checking, count too."""

    def faults(self, graph: ImportGraph) -> list[str]:
        imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            return [" -> ".join(reversed(error.args[1]))]
        return []


class NoStrings(_Listing):
    """A file may import what a game's settings name, but then it must not name our modules."""

    def faults(self, graph: ImportGraph) -> list[str]:
        faults = []
        for path in sorted(PACKAGE.rglob("*.py")):
            source = path.read_text(encoding="utf-8")
            if any(f"{name}(" in source for name in _IMPORTERS):
                faults += [
                    f"{path}:{node.lineno} imports by string, and names {node.value!r}"
                    for node in ast.walk(ast.parse(source))
                    if isinstance(node, ast.Constant) and str(node.value).startswith("influence.")
                    if " " not in str(node.value)
                ]
        return faults
