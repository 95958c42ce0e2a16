"""Un contrat pour import-linter, qui ne distingue pas de lui-même la bibliothèque standard."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class BibliothequeStandard(Contract):
    sauf = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        permis = {"bataille", *sys.stdlib_module_names}
        fautes = [
            f"{module} importe {importe}"
            for module in sorted(graph.find_descendants("bataille") | {"bataille"})
            if not module.startswith(tuple(self.sauf))
            for importe in graph.find_modules_directly_imported_by(module)
            if importe.split(".")[0] not in permis
        ]
        return ContractCheck(kept=not fautes, metadata={"fautes": fautes})

    def render_broken_contract(self, check):
        for faute in check.metadata["fautes"]:
            output.print_error(faute)
