"""What the models for OR-Tools' routing solver share."""

from typing import Any

from ortools.constraint_solver import pywrapcp
from ortools.constraint_solver.routing_enums_pb2 import LocalSearchMetaheuristic


def search(manager: Any, model: Any, first_solution: int, seconds: float) -> list[list[int]] | None:
    """The nodes between each vehicle's ends, by guided local search."""
    settings = pywrapcp.DefaultRoutingSearchParameters()
    settings.first_solution_strategy = first_solution
    settings.local_search_metaheuristic = LocalSearchMetaheuristic.GUIDED_LOCAL_SEARCH
    settings.time_limit.FromNanoseconds(round(seconds * 1e9))
    solution = model.SolveWithParameters(settings)
    if solution is None:
        return None
    routes: list[list[int]] = [[] for _ in range(model.vehicles())]
    for vehicle, route in enumerate(routes):
        index = model.Start(vehicle)
        while not model.IsEnd(index := solution.Value(model.NextVar(index))):
            route.append(manager.IndexToNode(index))
    return routes
