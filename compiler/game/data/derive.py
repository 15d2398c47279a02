#!/usr/bin/env python3
"""Derives the tables in this folder from PrismarineJS's minecraft-data (MIT licence).

    npm install minecraft-data
    derive.py node_modules/minecraft-data/minecraft-data/data

blocks.txt    `name version=shape ...`: the block's states from each version on, with versions in the
              form of MC_VERSION. A shape is a line of shapes.txt, from 0; `-` means that the block is
              gone. A block that is older than block states (1.13) has only its name.
shapes.txt    `property=value,value ...`, or `-` for none.
traits.txt    `name collision sight opacity emission property=value ...`: the block's default state in
              the last version that has it, from 1.18 on. Collision is `full`, `part` or `none`;
              sight is `hides` if the block can hide its neighbours' faces, and otherwise `shows`.
items.txt     The items of any version that are not blocks too.
entities.txt  The entities of any version.
"""

import json
import re
import sys
from pathlib import Path

FIRST_WITH_STATES = 11300
FIRST_WITH_TRAITS = 11800


def releases(data):
    """Each release's MC_VERSION and its folder for each kind of data, oldest first."""
    found = []
    for name, folders in json.loads((data / "dataPaths.json").read_text())["pc"].items():
        if re.fullmatch(r"[1-9]\d*(\.\d+){1,2}", name) and "blocks" in folders:
            major, minor, patch, *_ = map(int, (name + ".0").split("."))
            found.append((major * 10000 + minor * 100 + patch, folders))
    return sorted(found, key=lambda release: release[0])


def read(data, folders, kind):
    rows = json.loads((data / folders[kind] / f"{kind}.json").read_text())
    return {row["name"]: row for row in rows if re.fullmatch(r"[a-z0-9_]+", row["name"])}


def values_of(state):
    if state["type"] == "bool":
        return ["true", "false"]
    return [str(value).lower() for value in state.get("values", range(state["num_values"]))]


def shape_of(block):
    states = sorted(block.get("states", []), key=lambda state: state["name"])
    return " ".join(f"{s['name']}={','.join(values_of(s))}" for s in states) or "-"


def traits_of(block, collisions):
    number = block["defaultState"] - block["minStateId"]
    shape = collisions["blocks"][block["name"]]
    boxes = collisions["shapes"][str(shape[number] if isinstance(shape, list) else shape)]
    collision = "full" if boxes == [[0, 0, 0, 1, 1, 1]] else "part" if boxes else "none"
    defaults = []
    for state in reversed(block["states"]):
        number, value = divmod(number, state["num_values"])
        defaults.append(f"{state['name']}={values_of(state)[value]}")
    sight = "shows" if block["transparent"] else "hides"
    words = [block["name"], collision, sight, block["filterLight"], block["emitLight"]]
    return " ".join(map(str, words + sorted(defaults)))


def main():
    data = Path(sys.argv[1])
    histories, shapes, traits, items, entities = {}, {}, {}, set(), set()
    for version, folders in releases(data):
        blocks = read(data, folders, "blocks")
        items |= read(data, folders, "items").keys()
        entities |= read(data, folders, "entities").keys()
        for name in blocks:
            histories.setdefault(name, [])
        if version < FIRST_WITH_STATES:
            continue
        if version >= FIRST_WITH_TRAITS:
            path = data / folders["blockCollisionShapes"] / "blockCollisionShapes.json"
            collisions = json.loads(path.read_text())
            traits |= {name: traits_of(block, collisions) for name, block in blocks.items()}
        for name, history in histories.items():
            shape = shapes.setdefault(shape_of(blocks[name]), len(shapes)) if name in blocks else "-"
            if shape != (history[-1][1] if history else "-"):
                history.append((version, shape))

    tables = {
        "blocks": [
            " ".join([name] + [f"{version}={shape}" for version, shape in history])
            for name, history in sorted(histories.items())
        ],
        "shapes": list(shapes),
        "traits": sorted(traits.values()),
        "items": sorted(items - histories.keys()),
        "entities": sorted(entities),
    }
    for name, lines in tables.items():
        Path(__file__).with_name(f"{name}.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
