"""How routes from a depot that no policy knows score, with their real zone ids and random ones."""

import tempfile
from pathlib import Path

from bench.driven_routes import argument_parser
from bench.figures import report
from bench.route_files import read_routes, write_folder
from bench.scoring import score_server
from bench.servers import server_without_policies, start_server


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as scratch, start_server(arguments.policies) as server:
        for ids in ("real", "random"):
            routes = read_routes(arguments.folder, random_ids=ids == "random")
            for route in routes.values():
                route["station_code"] = "UNKNOWN"
            folder = write_folder(Path(scratch, ids), routes, arguments.folder)
            report(f"generic, {ids} ids", str(score_server(server, folder)))
    with server_without_policies() as server:
        report("no policy: shortest with whole zones", str(score_server(server, arguments.folder)))


if __name__ == "__main__":
    main()
