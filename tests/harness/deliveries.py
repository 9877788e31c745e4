"""Large made-up tables of deliveries, and the memory that training on them takes."""

import os
import random
import subprocess
from datetime import date, timedelta
from pathlib import Path

from tests.harness.programs import BIN


def write_deliveries(out: Path, routes: int, stops: int, zones: int, *, a_day: int = 50) -> Path:
    """No two routes share a zone or a place, so the history grows as fast as it can."""
    draws = random.Random(1)
    with out.open("w") as table:
        table.write("route,date,depot,stop,latitude,longitude,zone,sequence\n")
        for route in range(routes):
            shared = f"R{route},{date(2030, 1, 1) + timedelta(days=route // a_day)},Hub"
            north, east = 1 + route % 250 / 5, 1 + route // 250 % 800 / 5
            table.write(f"{shared},Hub,{north:.1f},{east:.1f},,0\n")
            for stop in range(stops):
                zone = stop * zones // stops
                latitude = north + zone // 16 / 200 + draws.uniform(0, 0.001)
                longitude = east + zone % 16 / 100 + draws.uniform(0, 0.001)
                name = f"Z{route}-{zone // 8}.{zone % 8}"
                table.write(f"{shared},S{stop},{latitude:.5f},{longitude:.5f},{name},{stop + 1}\n")
    return out


def train_measuring(*arguments: str | Path) -> tuple[str, float]:
    """Runs the trainer, which must succeed. Returns all that it printed, and its peak in GB."""
    command = [BIN / "zoneroute-train", *arguments]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as trainer:
        output = "".join(trainer.stdout or [])
        _, status, usage = os.wait4(trainer.pid, 0)
    if status != 0:
        raise RuntimeError(f"zoneroute-train failed:\n{output}")
    return output, usage.ru_maxrss * 1024 / 1e9
