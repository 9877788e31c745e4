"""The shortest tour by OR-Tools' routing solver, with guided local search."""

from ortools.constraint_solver import pywrapcp
from ortools.constraint_solver.routing_enums_pb2 import FirstSolutionStrategy

from bench.rivals.ortools_search import search
from bench.rivals.tour import IntegerTour


def solve(tour: IntegerTour, seconds: float) -> list[int] | None:
    manager = pywrapcp.RoutingIndexManager(len(tour.matrix), 1, 0)
    model = pywrapcp.RoutingModel(manager)
    # A matrix, unlike a callback, keeps Python out of the search.
    travel = model.RegisterTransitMatrix(tour.matrix)
    model.SetArcCostEvaluatorOfAllVehicles(travel)
    if tour.windows:
        horizon = tour.windows[0][1]
        model.AddDimension(travel, horizon, horizon, False, "time")
        clock = model.GetDimensionOrDie("time")
        for node, window in enumerate(tour.windows):
            clock.CumulVar(manager.NodeToIndex(node)).SetRange(*window)
        # Without leave to drop stops, it often finds no first solution to improve. The penalty
        # exceeds the length of any feasible tour.
        for node in range(1, len(tour.matrix)):
            model.AddDisjunction([manager.NodeToIndex(node)], horizon + 1)

    # Better than the usual PATH_CHEAPEST_ARC, with windows and without.
    routes = search(manager, model, FirstSolutionStrategy.LOCAL_CHEAPEST_INSERTION, seconds)
    return routes[0] if routes and len(routes[0]) == len(tour.matrix) - 1 else None
