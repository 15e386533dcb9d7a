#!/usr/bin/env python3
"""Measures the records in results/, and writes the manual's tables from them.

publish.py measure results/NAME.json BEMAP [OPTION...]
publish.py tables [--check]
"""

import json
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from targets import SMALL_AND_ODD, TARGETS, TENFOLD, Target

ROOT = Path(__file__).resolve().parent.parent
Json = dict[str, Any]


def record_of(bemap: list[str], words: list[str]) -> Json:
    program, *options = bemap
    command = [program, *words, *options, "--peers", "--untuned", "--json", "-"]
    record: Json = json.loads(subprocess.check_output(command))
    return record


def further_run(bemap: list[str], words: list[str], stages: str = "best") -> Json:
    """One more problem, with the time of its whole command and without the bulk of its sources."""
    start = time.monotonic()
    record = record_of(bemap, [*words, "--stage", stages])
    seconds = round(time.monotonic() - start, 2)
    (run,) = record["runs"]
    command = {"words": " ".join(words), "commit": record["bemap"]["commit"], "seconds": seconds}
    return {k: v for k, v in run.items() if k not in ("sources", "thumbnail")} | {
        "command": command
    }


def surveyed(record: Json) -> list[str]:
    return SMALL_AND_ODD + TENFOLD[record["device"]["type"]]


def measure(path: Path, bemap: list[str]) -> None:
    """Runs every ladder, then the best stage on each further problem, into one record."""
    record = record_of(bemap, ["all"])
    record["host"]["name"] = ""
    for target in TARGETS[record["device"]["type"]]:
        if find_run(record, target) is None:
            flags = [f"--{k}" if v is True else f"--{k}={v}" for k, v in target.options.items()]
            stages = "best,reference" if target.against == "reference" else "best"
            record["runs"].append(further_run(bemap, [target.workload, *flags], stages))
    for words in surveyed(record):
        record["runs"].append(further_run(bemap, words.split()))
        # The last ones take long, and may not fit the device.
        path.write_text(json.dumps(record, indent=1) + "\n")


def find_run(record: Json, target: Target) -> Json | None:
    facts = {"shuffled" if k == "shuffle" else k: v for k, v in target.options.items()}
    runs = (run for run in record["runs"] if run["workload"] == target.workload)
    return next((run for run in runs if facts.items() <= run["problem"].items()), None)


def timed_rows(run: Json | None) -> dict[str, Json]:
    return {row["id"]: row for row in run["stages"] if "median_ms" in row} if run else {}


def gain(record: Json, target: Target, run: Json) -> float | None:
    rows = timed_rows(run)
    best = rows[run["best"]]
    if target.against == "roof":
        return float(best["roof_fraction"])
    if target.h100_ms is not None:
        other_ms = target.h100_ms if "H100" in record["device"]["name"] else None
    elif target.against == "default problem":
        default = next(other for other in record["runs"] if other["workload"] == target.workload)
        other_ms = timed_rows(default)[default["best"]]["median_ms"]
    else:
        other_ms = rows.get(target.against, {}).get("median_ms")
    return None if other_ms is None else float(other_ms / best["median_ms"])


def three_digits(value: float) -> str:
    return f"{value:.0f}" if value >= 999.5 else f"{value:#.3g}".rstrip(".")


def markdown(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def targets_table(record: Json) -> str:
    rows = []
    for target in TARGETS[record["device"]["type"]]:
        run = find_run(record, target)
        if run is None or run["best"] not in timed_rows(run):
            continue
        found = gain(record, target, run)
        is_roof = target.against == "roof"
        shown = "-" if found is None else f"{found:.1%}" if is_roof else f"{three_digits(found)}x"
        verdict = "met" if found is not None and found >= target.times else "**missed**"
        quoted = f" ({target.h100_ms} ms, quoted)" if target.h100_ms else ""
        rows.append(
            [
                f"{target.workload}, {run['title']}",
                three_digits(timed_rows(run)[run["best"]]["median_ms"]),
                target.against + quoted,
                shown,
                f"{target.times:.0%}" if is_roof else f"{target.times}x",
                "not measured" if found is None else verdict,
            ]
        )
    return markdown(["problem", "best, ms", "against", "result", "aim", ""], rows)


def label(record: Json) -> str:
    device = record["device"]
    return f"{device['name']}, {'CUDA' if device['backend'] == 'cuda' else 'OpenCL'}"


def survey_cells(record: Json, words: str) -> list[str]:
    runs = (run for run in record["runs"] if run.get("command", {}).get("words") == words)
    if (run := next(runs, None)) is None:
        return ["", ""]
    rows = timed_rows(run)
    best = rows[run["best"]]
    share = f"{best['roof_fraction']:.0%}" if best["roof_fraction"] >= 0.01 else "<1%"
    cell = f"{three_digits(best['median_ms'])} ms, {share}"
    peers = [row for row in rows.values() if row["kind"] == "peer"]
    if peer := min(peers, key=lambda row: row["median_ms"], default=None):
        times = peer["median_ms"] / best["median_ms"]
        against = f"{three_digits(times)}x {peer['id']}"
        cell += f", {against}" if times >= 1 else f", **{against}**"
    return [cell, f"{run['command']['seconds']:.1f}"]


def survey_table(records: list[Json]) -> str:
    problems = dict.fromkeys(words for record in records for words in surveyed(record))
    rows = [
        [f"`{words}`", *(cell for record in records for cell in survey_cells(record, words))]
        for words in sorted(problems, key=lambda words: words.split()[0])
    ]
    return markdown(["", *(cell for record in records for cell in (label(record), "s"))], rows)


def ladders(records: list[Json]) -> str:
    sections = []
    for workload in dict.fromkeys(run["workload"] for run in records[0]["runs"]):
        runs = [find_run(record, Target(workload, "", 0)) or {} for record in records]
        columns = [timed_rows(run) for run in runs]
        ids = sorted({row for column in columns for row in column})
        rows = [["problem", *(run.get("title", "") for run in runs)]]
        for row in ids:
            times = [three_digits(c[row]["median_ms"]) if row in c else "" for c in columns]
            marks = ["**" if run.get("best") == row else "" for run in runs]
            rows.append([f"`{row}`", *(m + t + m for m, t in zip(marks, times, strict=True))])
        sections.append(f"### {workload}\n\n" + markdown(["", *map(label, records)], rows))
    return "\n".join(sections)


def generated_parts() -> dict[str, str]:
    records = [json.loads(path.read_text()) for path in sorted(ROOT.glob("results/*.json"))]
    records.sort(key=lambda record: (record["device"]["type"], label(record)), reverse=True)
    devices = [
        [label(r), r["device"]["driver"], str(r["device"]["compute_units"])]
        + [f"{r['roof'][key]:.0f}" for key in ("read_gb_s", "copy_gb_s", "fp32_gflop_s")]
        for r in records
    ]
    header = ["device", "driver", "units", "read, GB/s", "copy, GB/s", "fp32, GFLOP/s"]
    return {
        "devices": markdown(header, devices),
        "targets": "\n".join(f"### {label(r)}\n\n{targets_table(r)}" for r in records),
        "survey": survey_table(records),
        "ladders": ladders(records),
    }


def write_tables(check_only: bool) -> None:
    page = ROOT / "docs/results.md"
    parts = generated_parts()
    text = re.sub(
        r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)",
        lambda match: match[1] + parts[match[2]] + match[3],
        page.read_text(),
        flags=re.DOTALL,
    )
    if not check_only:
        page.write_text(text)
    elif text != page.read_text():
        sys.exit("docs/results.md is out of date; run scripts/publish.py tables")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["measure", path, program, *options]:
            measure(Path(path), [program, *options])
        case ["tables", *check] if check in ([], ["--check"]):
            write_tables(bool(check))
        case _:
            sys.exit(__doc__)
