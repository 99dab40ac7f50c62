"""A crash-test dummy: a skinned model 1.8 m tall that faces -Z, with the clips "idle" and "cheer"."""

import json
import math
import struct

YELLOW, DARK = (0.95, 0.68, 0.05), (0.03, 0.03, 0.04)

# Name, parent, where its joint is, where its flesh ends, and its radius.
BONES = [
    ("hips", None, (0, 0.95, 0), (0, 1.05, 0), 0.15),
    ("chest", "hips", (0, 1.15, 0), (0, 1.38, 0), 0.17),
    ("head", "chest", (0, 1.58, 0), (0, 1.69, 0), 0.12),
]
for side, x in (("left", -1), ("right", 1)):
    BONES += [
        (f"{side} arm", "chest", (0.24 * x, 1.42, 0), (0.46 * x, 1.28, 0), 0.06),
        (f"{side} forearm", f"{side} arm", (0.48 * x, 1.27, 0), (0.72 * x, 1.12, 0), 0.055),
        (f"{side} thigh", "hips", (0.1 * x, 0.86, 0), (0.12 * x, 0.52, 0), 0.085),
        (f"{side} shin", f"{side} thigh", (0.12 * x, 0.48, 0), (0.13 * x, 0.07, 0), 0.07),
    ]
NAMES = [bone[0] for bone in BONES]

# For each bone, its turn about Z through the clip: a middle and a swing, in radians.
CLIPS = {
    "idle": (2.4, {"chest": (0, 0.05), "left arm": (0.7, 0.05), "right arm": (-0.7, 0.05), "left forearm": (0.2, 0), "right forearm": (-0.2, 0)}),
    "cheer": (0.6, {"chest": (0, 0.2), "left arm": (-1.3, 0.3), "right arm": (1.3, 0.3), "left forearm": (-0.4, 0.4), "right forearm": (0.4, 0.4)}),
}  # fmt: skip


def capsule(start, end, radius):
    """Rings of points with their normals and colours, dark at the joint. Every bone lies in the plane z = 0."""
    length = math.dist(start, end)
    along = [(b - a) / length for a, b in zip(start, end)]
    for ring in range(10):
        tilt = math.pi * ((ring if ring < 5 else ring - 1) / 8 - 0.5)
        for spoke in range(12):
            across, depth = (math.cos(tilt) * part(spoke * math.tau / 12) for part in (math.cos, math.sin))
            normal = (along[0] * math.sin(tilt) + along[1] * across, along[1] * math.sin(tilt) - along[0] * across, depth)
            point = [c + radius * n for c, n in zip(start if ring < 5 else end, normal)]
            yield point, normal, DARK if ring < 4 else YELLOW


def write(folder):
    doc = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "animations": []}
    blob = bytearray()

    def accessor(rows, kind, code="f"):
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        doc["bufferViews"].append({"buffer": 0, "byteOffset": len(blob), "byteLength": len(data)})
        blob.extend(data + b"\0" * (-len(data) % 4))
        entry = {"bufferView": len(doc["accessors"]), "componentType": 5126 if code == "f" else 5123, "count": len(rows), "type": kind}
        if code == "f" and kind in ("SCALAR", "VEC3"):
            stored = list(zip(*struct.iter_unpack(f"<{len(rows[0])}f", data)))
            entry |= {"min": [min(column) for column in stored], "max": [max(column) for column in stored]}
        doc["accessors"].append(entry)
        return entry["bufferView"]

    nodes, vertices, indices = [], [], []
    for number, (name, parent, joint, end, radius) in enumerate(BONES):
        origin = BONES[NAMES.index(parent)][2] if parent else (0, 0, 0)
        nodes.append({"name": name, "translation": [round(a - b, 4) for a, b in zip(joint, origin)]})
        if parent:
            nodes[NAMES.index(parent)].setdefault("children", []).append(number)
        for corner in range(9 * 12):
            a, b = len(vertices) + corner, len(vertices) + corner // 12 * 12 + (corner + 1) % 12
            indices += [[index] for index in (a, a + 12, b, b, a + 12, b + 12)]
        vertices += [(*vertex, (number, 0, 0, 0), (1, 0, 0, 0)) for vertex in capsule(joint, end, radius)]
    columns = zip(("POSITION", "NORMAL", "COLOR_0", "JOINTS_0", "WEIGHTS_0"), zip(*vertices), "fffHf")
    attributes = {name: accessor(rows, f"VEC{len(rows[0])}", code) for name, rows, code in columns}
    doc["meshes"] = [{"primitives": [{"attributes": attributes, "indices": accessor(indices, "SCALAR", "H"), "material": 0}]}]
    doc["materials"] = [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.4}}]
    unbind = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(-part for part in bone[2]), 1) for bone in BONES]
    doc["skins"] = [{"joints": list(range(len(BONES))), "inverseBindMatrices": accessor(unbind, "MAT4")}]
    doc["nodes"] = [*nodes, {"name": "skin", "mesh": 0, "skin": 0}]
    doc["scenes"] = [{"nodes": [0, len(nodes)]}]

    for name, (seconds, turns) in CLIPS.items():
        times = accessor([[seconds * key / 12] for key in range(13)], "SCALAR")
        clip = {"name": name, "channels": [], "samplers": []}
        for bone, (middle, swing) in turns.items():
            halves = [(middle + swing * math.sin(key * math.tau / 12)) / 2 for key in range(13)]
            clip["channels"].append({"sampler": len(clip["samplers"]), "target": {"node": NAMES.index(bone), "path": "rotation"}})
            clip["samplers"].append({"input": times, "output": accessor([(0, 0, math.sin(h), math.cos(h)) for h in halves], "VEC4")})
        doc["animations"].append(clip)

    doc["buffers"] = [{"byteLength": len(blob)}]
    text = json.dumps(doc, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(blob), b"BIN\0") + blob
    (folder / "dummy.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
