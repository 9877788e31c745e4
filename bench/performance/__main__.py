"""Measures all that docs/performance.md gives, in one run. Keep the machine otherwise idle."""

from bench.driven_routes import argument_parser
from bench.performance import first_requests, growth, rivals, serving, stages

PARTS = {
    "serving": serving,
    "first_requests": first_requests,
    "stages": stages,
    "growth": growth,
    "rivals": rivals,
}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=PARTS, help="just this part")
    arguments = parser.parse_args()
    for name, part in PARTS.items():
        if arguments.only in (None, name):
            print(f"\n{part.__doc__}\n")
            part.measure(arguments)


if __name__ == "__main__":
    main()
