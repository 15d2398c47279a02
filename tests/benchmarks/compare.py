"""Compares the findings of two builds of the tool, such as shaderpack.exe under Wine."""

import argparse
import json
import shlex
import subprocess


def check(tool, pack, arguments):
    command = [*tool, "check", pack, "--format", "json", "--no-cache", *arguments]
    run = subprocess.run(command, capture_output=True)
    if run.returncode not in (0, 1):
        raise SystemExit(f"{shlex.join(command)}: {run.stderr.decode(errors='replace')}")
    return run.stdout


def print_unmatched(side, report, other_report):
    others = json.loads(other_report)["diagnostics"]
    for finding in json.loads(report)["diagnostics"]:
        if finding not in others:
            place = f"{finding.get('file')}:{finding.get('line')}"
            print(f"  only in {side}: {place}: {finding['message']} [{finding['rule']}]")


def main():
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to `check`.")
    parser.add_argument("tool", help="the shaderpack binary")
    parser.add_argument("other", help="the command that runs the other build")
    parser.add_argument("packs", metavar="PACK", nargs="+")
    arguments, check_arguments = parser.parse_known_args()

    identical = 0
    for pack in arguments.packs:
        this = check([arguments.tool], pack, check_arguments)
        other = check(shlex.split(arguments.other), pack, check_arguments)
        identical += this == other
        if this != other:
            print(f"{pack} differs")
            print_unmatched("this", this, other)
            print_unmatched("the other", other, this)
    print(f"{identical} of {len(arguments.packs)} reports are the same, byte for byte")
    raise SystemExit(identical != len(arguments.packs))


if __name__ == "__main__":
    main()
