"""Explores each of the lab's bugs with ten seeds, and with blind input too: python3 scripts/explore_lab.py LAB."""

import json
import statistics
import subprocess
import sys

BUDGET = 2_000_000
SEEDS = range(1, 11)
# The fewest inputs that can bring each out; docs/debugging.md says why.
FEWEST = {"wall-jump": 4, "lost-battery": 4, "empty-charger": 5}


def explore(lab, bug, seed, *flags):
    command = [lab, "--explore", str(BUDGET), "--bug", bug, "--seed", str(seed), "--stats", "-", *flags]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode not in (0, 4):
        sys.exit(f"{' '.join(command)}: {run.stderr}")
    return json.loads(run.stdout)


def found(lab, bug, *flags):
    return [result for seed in SEEDS if (result := explore(lab, bug, seed, *flags))["failure"]]


def summary(results):
    steps = f", after {statistics.median(result['explored_steps'] for result in results):,.0f} steps" if results else ""
    return f"{len(results)} of {len(SEEDS)}{steps}"


def main(lab):
    passed = True
    for bug, fewest in FEWEST.items():
        guided = found(lab, bug)
        inputs = [result["inputs"] for result in guided]
        print(f"{bug}: found for {summary(guided)}; shrunk to {inputs} inputs", flush=True)
        print(f"    blind: {summary(found(lab, bug, '--explore-blind'))}", flush=True)
        passed &= sum(count <= 2 * fewest for count in inputs) >= 9
    false_alarms = found(lab, "none")
    print(f"none: found for {summary(false_alarms)}", *(result["failure"] for result in false_alarms), sep="\n")
    return 0 if passed and not false_alarms else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
