#!/usr/bin/env python3
"""Runs every GPU check and benchmark from a prebuilt `host`, and prints one table.

Each function gets its full sweep in each type. The exception is the f64 approximations, which the
host's cores judge: they get a wimpy run. Then each float type is timed against libdevice.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Several processes keep the GPU busy while the driver compiles and the host plans.
PROCESSES = 4
FUNCTIONS_PER_PROCESS = 8
INPUT_SETS = ("random bits", "everyday")

Record = dict[str, Any]


@dataclass
class Host:
    program: Path
    backend: str
    results: Path

    def run(self, command: str, names: list[str], ty: str, *options: str) -> list[Record]:
        """The results of one command. A function that cannot be run loses only its own."""
        arguments = [command, *names, "--type", ty, "--backend", self.backend, "--json", *options]
        done = subprocess.run([self.program, *arguments], stdout=subprocess.PIPE, check=False)
        report: Record = json.loads(done.stdout or "{}")
        if len(names) > 1 and (not report or "error" in report):
            return [record for name in names for record in self.run(command, [name], ty, *options)]
        if report:
            (self.results / f"{command}-{ty}-{names[0]}.json").write_bytes(done.stdout)
        records: list[Record] = report.get("results", [])
        # An error can come after the function's last case, and then only the run tells of it.
        verdict = {"verdict": report["verdict"]} if "error" in report else {}
        return [record | verdict for record in records]


def chunks(functions: list[Record], ty: str) -> Iterator[list[str]]:
    names = [function["function"] for function in functions if ty in function["types"]]
    for start in range(0, len(names), FUNCTIONS_PER_PROCESS):
        yield names[start : start + FUNCTIONS_PER_PROCESS]


def is_approximation(function: Record) -> bool:
    return function["bound"] in ("1 ULP", "correctly rounded")


def check(host: Host, functions: list[Record], wimpy: bool) -> list[Record]:
    approximations = [function for function in functions if is_approximation(function)]
    others = [function for function in functions if function not in approximations]
    types = sorted({ty for function in functions for ty in function["types"]})
    with ThreadPoolExecutor(PROCESSES) as pool:
        runs = [
            pool.submit(host.run, "bruteforce", names, ty, *(["--wimpy"] if is_short else []))
            for group in (approximations, others)
            for ty in types
            for is_short in [wimpy or (group is approximations and ty == "f64")]
            for names in chunks(group, ty)
        ]
    return [record for run in runs for record in run.result()]


def ratios(timings: list[Record], interface: str, peer: str, spelling: str) -> str:
    found = {
        timing["inputs"]: timing["ratio"]
        for timing in timings
        if (timing["interface"], timing["implementation"]) == (interface, peer)
    }
    return " / ".join(spelling.format(found[name]) for name in INPUT_SETS if name in found)


def row(name: str, ty: str, checks: list[Record], timings: list[Record]) -> list[str]:
    def own(records: list[Record]) -> list[Record]:
        return [record for record in records if (record["function"], record["type"]) == (name, ty)]

    verdict = ["not run", "", "", ""]
    for result in own(checks):
        verdict = [result["verdict"], f"{result['cases']:,}", f"{result['max_ulp']:.3f}"]
        verdict.append(f"{result['misrounded']:,}" if "misrounded" in result else "unknown")
    against_libdevice = ratios(own(timings), "compute-bound", "libdevice", "{:.2f}x")
    of_copy = ratios(own(timings), "streaming", "memory copy", "{:.0%}")
    return [name, ty, *verdict, against_libdevice, of_copy]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("host", type=Path, help="a build of host with the cuda feature")
    parser.add_argument("results", type=Path, help="a directory for the JSON results")
    parser.add_argument("functions", nargs="*", help="the functions [default: all]")
    parser.add_argument("--sim", action="store_true", help="rehearse: wimpy runs, modelled ratios")
    options = parser.parse_args()
    options.results.mkdir(parents=True, exist_ok=True)
    host = Host(options.host.resolve(), "sim" if options.sim else "cuda", options.results)

    catalog = json.loads(subprocess.check_output([host.program, "list", "--json"]))
    by_name = {function["function"]: function for function in catalog}
    if unknown := [name for name in options.functions if name not in by_name]:
        parser.error(f"no function is named {unknown[0]}")
    functions = [by_name[name] for name in options.functions or by_name]

    checks = check(host, functions, options.sim)
    # libdevice stands in for the 16-bit forms of the approximations alone.
    approximations = list(filter(is_approximation, functions))
    timings = [
        timing
        for ty in ("f16", "bf16", "f32", "f64")
        for names in chunks(approximations if "16" in ty else functions, ty)
        for timing in host.run("bench", names, ty)
    ]

    rows = [row(each["function"], ty, checks, timings) for each in functions for ty in each["types"]]
    header = ["function", "type", "verdict", "cases", "ULP", "misrounded"]
    header += ["against libdevice", "copy bandwidth"]
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    print(checks[0]["device"] if checks else "no device")
    for cells in [header, *rows]:
        print("  ".join(map(str.ljust, cells, widths)).rstrip())
    print(f"Ratios are {'modelled' if options.sim else 'timed'}, on {' / '.join(INPUT_SETS)}.")
    verdicts = {cells[2] for cells in rows}
    return 1 if "failed" in verdicts else 0 if verdicts == {"passed"} else 2


if __name__ == "__main__":
    sys.exit(main())
