"""Whole programs with checked results. Each is NAME.cl and a function NAME that drives it."""

from . import algebra, integers, pictures, simulation

WORKLOADS = {
    workload.__name__: workload
    for module in (algebra, integers, pictures, simulation)
    for workload in module.WORKLOADS
}
