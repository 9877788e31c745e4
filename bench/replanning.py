"""Replans real routes from the driver's halfway stop, and scores the remainder.

The rival is the shortest route with whole zones, which a server with no policies gives.
"""

from typing import Any

from bench.driven_routes import DrivenRoute, argument_parser, load
from bench.figures import mean_with_error, report
from bench.servers import server_without_policies, start_server
from tests.harness.api import extended, pb, stop_ids
from tests.harness.server import Server


def second_half(route: DrivenRoute) -> DrivenRoute:
    """Starts at the halfway stop and ends at the depot. The matrix stays whole."""
    served = len(route.driven) // 2
    left = route.driven[served:]
    stops = {stop.id: stop for stop in route.request.stops}
    request = pb.PlanRouteRequest(
        stops=[stops[stop_id] for stop_id in sorted(left)],
        travel_times=route.request.travel_times,
        start_location=stops[route.driven[served - 1]].location,
        end_location=0,
        depot_id=route.request.depot_id,
    )
    return DrivenRoute(request, left, route.station)


def plan_with_locks(server: Server, route: DrivenRoute) -> Any:
    """Plans the whole route with its first half locked, and gives the Route of the second."""
    served = len(route.driven) // 2
    request = extended(route.request, locked_stop_ids=route.driven[:served])
    planned = server.stub.PlanRoute(request).route
    if stop_ids(planned)[:served] != route.driven[:served]:
        raise RuntimeError("the locked stops moved")
    return pb.Route(visits=planned.visits[served:])


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    moved, locked, rival = [], [], []
    with start_server(arguments.policies) as server, server_without_policies() as without_policy:
        for route in load(arguments.folder).values():
            rest = second_half(route)
            moved.append(rest.score(without_policy, server.stub.PlanRoute(rest.request).route))
            locked.append(rest.score(without_policy, plan_with_locks(server, route)))
            shortest = without_policy.stub.PlanRoute(rest.request).route
            rival.append(rest.score(without_policy, shortest))
    report("from a new start location", mean_with_error(moved))
    report("with the first half locked", mean_with_error(locked))
    report("shortest route with whole zones", mean_with_error(rival))
    differences = [ours - theirs for ours, theirs in zip(moved, rival, strict=True)]
    report("new start against shortest, paired", mean_with_error(differences))


if __name__ == "__main__":
    main()
