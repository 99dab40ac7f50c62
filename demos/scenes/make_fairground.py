#!/usr/bin/env python3
"""Writes fairground.gltf beside this file.

A pendulum knocks a ball down a ramp into a ring of dominoes, which grow until the last one brings a wall down. In the
middle a motor turns a carousel of lanterns, and a clip raises and lowers a lift. Physics is in the Khronos dialect.
"""

import base64
import colorsys
import json
import math
import pathlib
import struct

BODY = "KHR_physics_rigid_bodies"
WOOD, SMOOTH = 0, 1  # Physics materials.
HINGE, MOTOR, SWIVEL = 0, 1, 2  # Physics joints.

doc = {key: [] for key in ("nodes", "meshes", "materials", "accessors", "bufferViews")}
blob = bytearray()
lights = []
children = set()


def append(key, value):
    doc[key].append(value)
    return len(doc[key]) - 1


def accessor(rows, integers=False):
    flat = [number for row in rows for number in row]
    data = struct.pack(f"<{len(flat)}{'H' if integers else 'f'}", *flat)
    view = append("bufferViews", {"buffer": 0, "byteOffset": len(blob), "byteLength": len(data)})
    blob.extend(data + bytes(-len(data) % 4))
    return append("accessors", {
        "bufferView": view, "componentType": 5123 if integers else 5126, "count": len(rows),
        "type": "SCALAR" if len(rows[0]) == 1 else "VEC3",
        "min": [min(column) for column in zip(*rows)], "max": [max(column) for column in zip(*rows)]})


def geometry(positions, normals, quads):
    indices = [(quad[corner],) for quad in quads for corner in (0, 1, 2, 0, 2, 3)]
    attributes = {"POSITION": accessor(rounded(positions)), "NORMAL": accessor(normals)}
    return {"attributes": attributes, "indices": accessor(indices, integers=True)}


def cube():
    positions, normals = [], []
    for axis in range(3):
        for side in (1, -1):
            for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
                corner = [side / 2, u * side / 2, v / 2]
                positions.append([corner[(at - axis) % 3] for at in range(3)])
                normals.append([side * (at == axis) for at in range(3)])
    return geometry(positions, normals, [range(face * 4, face * 4 + 4) for face in range(6)])


def lathe(profile, sides):
    """Turns rows of (radius, height, outward normal, upward normal), listed from the bottom, about Y."""
    turns = [(math.sin(math.tau * side / sides), math.cos(math.tau * side / sides)) for side in range(sides)]
    positions = [(radius * x, y, radius * z) for radius, y, _, _ in profile for x, z in turns]
    normals = [(out * x, up, out * z) for _, _, out, up in profile for x, z in turns]
    quads = [(row * sides + side, row * sides + (side + 1) % sides,
              (row + 1) * sides + (side + 1) % sides, (row + 1) * sides + side)
             for row in range(len(profile) - 1) if profile[row][:2] != profile[row + 1][:2] for side in range(sides)]
    return geometry(positions, normals, quads)


def rounded(value):
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [rounded(item) for item in value]
    return round(value, 5) + 0.0 if isinstance(value, float) else value


# Each form is one metre across, and is the implicit shape with the same number.
BOX, BALL, DRUM = 0, 1, 2
latitudes = [math.pi * (row / 10 - 0.5) for row in range(11)]
forms = [cube(),
         lathe([(math.cos(a) / 2, math.sin(a) / 2, math.cos(a), math.sin(a)) for a in latitudes], 20),
         lathe([(0, -.5, 0, -1), (.5, -.5, 0, -1), (.5, -.5, 1, 0), (.5, .5, 1, 0), (.5, .5, 0, 1), (0, .5, 0, 1)], 48)]
shapes = [{"type": "box", "box": {"size": [1, 1, 1]}}, {"type": "sphere", "sphere": {"radius": 0.5}},
          {"type": "cylinder", "cylinder": {"height": 1, "radiusTop": 0.5, "radiusBottom": 0.5}}]


def color(hue, saturation, value):
    return [channel ** 2.2 for channel in colorsys.hsv_to_rgb(hue % 1, saturation, value)]


def paint(rgb, metallic=0, roughness=0.5, **rest):
    pbr = {"baseColorFactor": [*rgb, 1], "metallicFactor": metallic, "roughnessFactor": roughness}
    return append("materials", {"pbrMetallicRoughness": pbr, **rest})


def turn(axis, angle):
    return [math.sin(angle / 2) * (at == "xyz".index(axis)) for at in range(3)] + [math.cos(angle / 2)]


def node(name, at=(0, 0, 0), parts=(), physics=None, **rest):
    children.update(parts)
    made = {"name": name, "translation": at, **rest}
    if parts:
        made["children"] = list(parts)
    if physics:
        made["extensions"] = {BODY: physics}
    return append("nodes", made)


def solid(name, form, size, at, material, mass=None, collides=True, surface=WOOD, **rest):
    mesh = {"primitives": [{**forms[form], "material": material}]}
    index = doc["meshes"].index(mesh) if mesh in doc["meshes"] else append("meshes", mesh)
    physics = {"collider": {"geometry": {"shape": form}, "physicsMaterial": surface}} if collides else {}
    if mass:
        physics["motion"] = {"mass": mass}
    return node(name, at, physics=physics, mesh=index, scale=size, **rest)


def joint(name, kind, other, at=(0, 0, 0), **rest):
    return node(name, at, physics={"joint": {"joint": kind, "connectedNode": other}}, **rest)


slate = paint(color(0.6, 0.38, 0.42), roughness=0.85)
cream = paint(color(0.11, 0.12, 0.93), roughness=0.7)
timber = paint(color(0.08, 0.5, 0.78), roughness=0.7)
brass = paint(color(0.115, 0.55, 0.98), metallic=1, roughness=0.3)
red = paint(color(0.99, 0.8, 0.88), roughness=0.35)
rainbow = [paint(color(step / 14, 0.75, 0.95), roughness=0.4) for step in range(12)]

solid("floor", BOX, (13, 0.4, 10), (0, -0.2, 0), slate)
for edge in (-1, 1):
    solid("rim", BOX, (13.4, 0.7, 0.2), (0, -0.05, edge * 5.1), timber)
    solid("rim", BOX, (0.2, 0.7, 10), (edge * 6.6, -0.05, 0), timber)


def pendulum_and_ramp(z):
    slope = math.atan2(0.7, 2.8)
    solid("ledge", BOX, (0.7, 0.7, 0.8), (-4.55, 0.35, z), timber)
    solid("ramp", BOX, (math.hypot(0.7, 2.8), 0.08, 0.8), (-2.8 - 0.04 * math.sin(slope), 0.35 - 0.04 * math.cos(slope), z),
          timber, rotation=turn("z", -slope))
    solid("ball", BALL, (0.5, 0.5, 0.5), (-4.45, 0.95, z), red, mass=1.5, surface=SMOOTH)
    for side in (-1, 1):
        solid("post", BOX, (0.1, 2.5, 0.1), (-4.9, 1.25, z + side * 0.55), cream)
    solid("beam", BOX, (0.1, 0.1, 1.3), (-4.9, 2.5, z), cream, collides=False)
    pivot = node("pivot", (-4.9, 2.5, z))
    node("pendulum", (-4.9, 2.5, z), rotation=turn("z", -0.75), physics={"motion": {"mass": 2}}, parts=[
        solid("rod", DRUM, (0.04, 1.5, 0.04), (0, -0.75, 0), brass, collides=False),
        solid("bob", BALL, (0.42, 0.42, 0.42), (0, -1.53, 0), brass, surface=SMOOTH),
        joint("hinge", HINGE, pivot)])


def dominoes_and_wall(radius):
    """The ring starts at +Z, heading along +X, and leaves along its tangent after a little over half a turn."""
    count, height = 44, 0.62
    end = 1.15 * math.pi
    for step in range(count):
        angle = end * step / (count - 1)
        solid(f"domino {step}", BOX, (0.09, height, 0.34), (radius * math.sin(angle), height / 2, radius * math.cos(angle)),
              rainbow[step * 10 // count], mass=0.25, rotation=turn("y", angle))

    def along(distance, aside=0.0):
        out = radius + aside
        return out * math.sin(end) + distance * math.cos(end), out * math.cos(end) - distance * math.sin(end)

    distance = 0
    for step in range(4):
        distance += 0.55 * height
        height *= 1.3
        grown = height / 0.62
        x, z = along(distance)
        solid(f"domino {count + step}", BOX, (0.09 * grown, height, 0.34 * grown), (x, height / 2, z),
              rainbow[10 + step // 2], mass=0.25 * grown ** 2, rotation=turn("y", end))
    for row in range(5):
        for column in range(5 - row):
            x, z = along(distance + 1.0, (column - (4 - row) / 2) * 0.33)
            solid(f"brick {row}.{column}", BOX, (0.2, 0.3, 0.3), (x, 0.15 + row * 0.3, z), red if row % 2 else cream,
                  mass=0.04, rotation=turn("y", end))


def carousel(top):
    solid("plinth", DRUM, (1.5, 0.2, 1.5), (0, 0.1, 0), cream)
    solid("mast", DRUM, (0.16, top - 0.3, 0.16), (0, top / 2, 0), brass, collides=False)
    parts = [solid("canopy", DRUM, (2, 0.1, 2), (0, 0, 0), red),
             solid("crown", DRUM, (1.2, 0.12, 1.2), (0, 0.11, 0), cream, collides=False),
             solid("finial", BALL, (0.3, 0.3, 0.3), (0, 0.3, 0), brass, collides=False)]
    for seat in range(6):
        x, z = 0.9 * math.sin(seat * math.tau / 6), 0.9 * math.cos(seat * math.tau / 6)
        glow = color(seat / 6, 0.6, 1)
        glass = paint(glow, emissiveFactor=glow, extensions={"KHR_materials_emissive_strength": {"emissiveStrength": 1.5}})
        lights.append({"type": "point", "color": glow, "intensity": 2.5, "range": 4})
        lamp = node("lamp", (0, -1.2, 0), extensions={"KHR_lights_punctual": {"light": seat}})
        hook = node(f"hook {seat}", (x, -0.05, z))
        parts.append(hook)
        node(f"lantern {seat}", (x, top - 0.05, z), physics={"motion": {"mass": 0.5}}, parts=[
            solid("cord", DRUM, (0.02, 1.1, 0.02), (0, -0.55, 0), cream, collides=False),
            solid("globe", BALL, (0.3, 0.3, 0.3), (0, -1.2, 0), glass), lamp, joint("swivel", SWIVEL, hook)])
    joint("motor", MOTOR, node("carousel", (0, top, 0), physics={"motion": {"mass": 40}}, parts=parts), (0, top, 0))


def lift(x, z):
    platform = node("lift", (x, 0.06, z), physics={"motion": {"isKinematic": True}},
                    parts=[solid("deck", DRUM, (1.4, 0.12, 1.4), (0, 0, 0), cream),
                           solid("ram", DRUM, (0.2, 0.34, 0.2), (0, -0.23, 0), brass, collides=False)])
    for level in range(3):
        side = 0.6 - 0.12 * level
        solid(f"crate {level}", BOX, (side, 0.4, side), (x, 0.32 + 0.4 * level, z), timber, mass=1,
              rotation=turn("y", 0.5 * level))
    still = (0, 0, 0)
    keys = [key for y in (0.06, 0.4, 0.06) for key in (still, (x, y, z), still)]
    doc["animations"] = [{
        "name": "lift", "channels": [{"sampler": 0, "target": {"node": platform, "path": "translation"}}],
        "samplers": [{"input": accessor([(0,), (2,), (4,)]), "output": accessor(keys), "interpolation": "CUBICSPLINE"}]}]


pendulum_and_ramp(3)
dominoes_and_wall(3)
carousel(2.6)
lift(4.9, -2.6)
node("tripod", (-0.9, 0, 0.6), rotation=turn("y", -0.3), parts=[
    node("camera", (0, 6.6, 11.2), rotation=turn("x", -0.5), camera=0)])

pin = {"linearAxes": [0, 1, 2], "min": 0, "max": 0}
doc.update({
    "asset": {"version": "2.0", "generator": "make_fairground.py"},
    "scene": 0,
    "scenes": [{"name": "fairground", "nodes": [at for at in range(len(doc["nodes"])) if at not in children]}],
    "cameras": [{"type": "perspective", "perspective": {"yfov": 0.66, "znear": 0.1}}],
    "extensionsUsed": ["KHR_implicit_shapes", "KHR_lights_punctual", "KHR_materials_emissive_strength", BODY],
    "extensions": {
        "KHR_implicit_shapes": {"shapes": shapes},
        "KHR_lights_punctual": {"lights": lights},
        BODY: {
            "physicsMaterials": [{"staticFriction": 0.45, "dynamicFriction": 0.45},
                                 {"staticFriction": 0.3, "dynamicFriction": 0.3, "restitution": 0.2}],
            "physicsJoints": [
                {"limits": [pin, {"angularAxes": [0, 1], "min": 0, "max": 0}]},
                {"limits": [pin, {"angularAxes": [0, 2], "min": 0, "max": 0}],
                 "drives": [{"type": "angular", "mode": "force", "axis": 1, "velocityTarget": 1.7, "damping": 12}]},
                {"limits": [pin]}]}},
    "buffers": [{"byteLength": len(blob), "uri": "data:application/octet-stream;base64," + base64.b64encode(blob).decode()}],
})


def lines(value):
    """One entry of a list to a line, so that a change reads well in a diff."""
    compact = lambda item: json.dumps(item, separators=(",", ":"))
    return "[\n" + ",\n".join(map(compact, value)) + "\n]" if isinstance(value, list) else compact(value)


text = "{\n" + ",\n".join(f'"{key}": {lines(value)}' for key, value in sorted(rounded(doc).items())) + "\n}\n"
pathlib.Path(__file__).with_name("fairground.gltf").write_text(text)
