"""The least travel that serves every stop, by OR-Tools' routing solver with guided local search."""

import numpy as np
from ortools.constraint_solver import pywrapcp
from ortools.constraint_solver.routing_enums_pb2 import FirstSolutionStrategy

from bench.fleet.instance import FleetInstance
from bench.rivals.ortools_search import search


def solve(fleet: FleetInstance, seconds: float) -> list[list[int]] | None:
    manager = pywrapcp.RoutingIndexManager(len(fleet.matrix), fleet.vehicles, 0)
    model = pywrapcp.RoutingModel(manager)
    model.SetArcCostEvaluatorOfAllVehicles(model.RegisterTransitMatrix(fleet.matrix))
    loads = model.RegisterUnaryTransitVector(fleet.loads)
    model.AddDimension(loads, 0, fleet.capacity, True, "load")
    if fleet.windows:
        times = np.array(fleet.matrix) + np.array(fleet.services)[:, np.newaxis]
        opens, closes = fleet.windows[0]
        model.AddDimension(
            model.RegisterTransitMatrix(times.tolist()), closes, closes, False, "time"
        )
        clock = model.GetDimensionOrDie("time")
        for vehicle in range(fleet.vehicles):
            clock.CumulVar(model.Start(vehicle)).SetValue(opens)
        for node in fleet.stops:
            clock.CumulVar(manager.NodeToIndex(node)).SetRange(*fleet.windows[node])
    return search(manager, model, FirstSolutionStrategy.SAVINGS, seconds)
