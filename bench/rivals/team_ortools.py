"""Team orienteering by OR-Tools' routing solver: a skipped stop costs its prize."""

from ortools.constraint_solver import pywrapcp
from ortools.constraint_solver.routing_enums_pb2 import FirstSolutionStrategy

from bench.rivals.ortools_search import search
from bench.rivals.team import IntegerTeam


def solve(team: IntegerTeam, seconds: float) -> list[list[str]] | None:
    """For a team that is not timed, with each stop at a location of its own."""
    count = team.vehicles
    manager = pywrapcp.RoutingIndexManager(len(team.matrix), count, [0] * count, [team.end] * count)
    model = pywrapcp.RoutingModel(manager)
    travel = model.RegisterTransitMatrix(team.matrix)
    model.SetArcCostEvaluatorOfAllVehicles(travel)
    model.AddDimension(travel, 0, team.limit, True, "travel")
    for stop, prize in zip(team.stops, team.whole_prizes(), strict=True):
        model.AddDisjunction([manager.NodeToIndex(stop.location)], prize)
    # Better here than starting by insertion.
    routes = search(manager, model, FirstSolutionStrategy.PATH_CHEAPEST_ARC, seconds)
    place = {stop.location: index for index, stop in enumerate(team.stops)}
    return team.ids([[place[node] for node in route] for route in routes]) if routes else None
