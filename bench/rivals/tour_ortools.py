"""The shortest tour by OR-Tools' routing solver, with guided local search."""

from ortools.constraint_solver import pywrapcp
from ortools.constraint_solver.routing_enums_pb2 import (
    FirstSolutionStrategy,
    LocalSearchMetaheuristic,
)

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

    search = pywrapcp.DefaultRoutingSearchParameters()
    # Better than the usual PATH_CHEAPEST_ARC, with windows and without.
    search.first_solution_strategy = FirstSolutionStrategy.LOCAL_CHEAPEST_INSERTION
    search.local_search_metaheuristic = LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    search.time_limit.FromNanoseconds(round(seconds * 1e9))
    solution = model.SolveWithParameters(search)
    if solution is None:
        return None
    order = []
    index = model.Start(0)
    while not model.IsEnd(index := solution.Value(model.NextVar(index))):
        order.append(manager.IndexToNode(index))
    return order if len(order) == len(tour.matrix) - 1 else None
