"""The parts' results together: the headline table, the plot, and the figures in the docs."""

import re
from dataclasses import dataclass, field

from . import calibration, code, cycles, growth, interfaces, sensitivity, simulator
from .commands import ROOT
from .tables import mean_ratio, table

DOCUMENT = ROOT / "docs/performance.md"
PLOT = ROOT / "docs/performance.png"


@dataclass
class Results:
    """A part that was not run is empty."""

    modules: list[code.Module] = field(default_factory=list)
    workloads: cycles.Cycles = field(default_factory=dict)
    costs: sensitivity.Sensitivity = field(default_factory=dict)
    rates: calibration.Rates = field(default_factory=dict)
    simulation: simulator.Seconds = field(default_factory=dict)
    sizes: growth.Growth = field(default_factory=dict)
    calls: interfaces.Seconds = field(default_factory=dict)

    def ratios(self, cpu: str) -> dict[str, list[float]]:
        modules = code.select(self.modules, cpu)
        piglit, darktable = (code.select(modules, cpu, name) for name in ("piglit", "darktable"))
        simulation = self.simulation if cpu == "cypress" else {}
        return {
            "ALU groups, piglit kernels": code.group_ratios(piglit),
            "ALU groups, darktable kernels": code.group_ratios(darktable),
            "The same, in the entry that most launches run": code.usual_group_ratios(darktable),
            "GPRs, piglit kernels": code.gpr_ratios(piglit),
            "GPRs, darktable kernels": code.gpr_ratios(darktable),
            "Whole llc run, where upstream's is over 100 ms": code.llc_ratios(modules),
            "Code generation in the process": code.codegen_ratios(modules),
            "Our simulator against Oclgrind": simulator.ratios(simulation),
        }

    def plotted(self, cpu: str) -> dict[str, list[float]]:
        rows = {row.title: row.ratios(self.workloads, cpu) for row in cycles.COMPARISONS}
        return rows | self.ratios(cpu)

    def summary(self, cpus: list[str]) -> str:
        columns = [self.ratios(cpu) for cpu in cpus]
        measured = [name for name in columns[0] if any(column[name] for column in columns)]
        rows = [[name, *(mean_ratio(column[name]) for column in columns)] for name in measured]
        return table(["Theirs over ours", *cpus], rows) if rows else ""

    def tables(self, cpus: list[str]) -> dict[str, str]:
        tables = {
            "code": code.report(self.modules) if self.modules else "",
            **{cpu: cycles.report(self.workloads, cpu) for cpu in cpus if self.workloads},
            "sensitivity": sensitivity.report(self.costs) if self.costs else "",
            "calibration": calibration.report(self.rates) if self.rates else "",
            "simulator": simulator.report(self.simulation) if self.simulation else "",
            "growth": growth.report(self.sizes) if self.sizes else "",
            "interfaces": interfaces.report(self.calls) if self.calls else "",
            "cycles": cycles.summary(self.workloads, cpus) if self.workloads else "",
            "summary": self.summary(cpus),
        }
        return {name: text for name, text in tables.items() if text}


def update_document(tables: dict[str, str]) -> None:
    """Each table goes between `<!-- bench NAME -->` and `<!-- end -->`."""

    def refreshed(match: re.Match[str]) -> str:
        name = match[1]
        return f"<!-- bench {name} -->\n{tables[name]}<!-- end -->" if name in tables else match[0]

    pattern = re.compile(r"<!-- bench (\w+) -->.*?<!-- end -->", re.S)
    DOCUMENT.write_text(pattern.sub(refreshed, DOCUMENT.read_text()))
