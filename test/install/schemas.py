"""Holds the JSON Schemas and the parsers to the same files.

The files are those that the project ships, and variations on a style, a script and weights. Each
value in turn is replaced by others, of every type and round every limit that the schema names.
"""

import copy
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from jsonschema import Draft7Validator

ROOT = Path.cwd()
PROGRAMS = ROOT / sys.argv[1]
ODD_VALUES = [None, True, False, "", "zz", 1.5, [], [2, 3], {}]

# A schema sees one value at a time. The parsers also refuse values that do not go together.
BEYOND_A_SCHEMA = [
    "no position", "only one of", "goes with", "needs a", "needs the", "cannot open", "no theme",
    "neither a file", "no such layer", "must be below", "is above", "give either", "only a",
    "is for", "a solid line", "cannot be dashed", "takes its ways", "the smaller first",
    "past the end", '"skip_m" is missing', "raise \"every_m\"", "needs \"geometry\"",
    '"shadow" is missing',  # it may come from the style that this one extends
]

LINE = {"name": "a", "geometry": "line", "color": "#123", "match": {"k": {"min": 1}}}
STYLE = {
    "lods": [{}], "layers": [LINE], "overlays": {}, "no_data": "#789", "relief": {"shadow": "#AAA"},
    "themes": {"t": {"colors": {"#123": "#456"}, "layers": {"a": {}}, "relief": {}}},
}
CAMERA = {
    "lat": 0, "lon": 0, "size": [2, 2], "route": "a.gpx", "rider": {"lat": 0, "lon": 0},
    "detour": {"skip_m": [1, 2]},
}
SCRIPT = {"defaults": {}, "cameras": [CAMERA]}
TABLES = ["class_pct", "surface_pct", "traffic_pct", "event_m"]
WEIGHTS = {"road": {table: {} for table in TABLES}}
STYLE_SCHEMA, SCRIPT_SCHEMA, WEIGHTS_SCHEMA = (
    json.loads((ROOT / f"schemas/{name}.schema.json").read_text())
    for name in ("style", "cameras", "profiles")
)


def objects_to_vary():
    """Each as its schema, its document, the path to it there, and its own part of the schema."""
    style, camera = STYLE_SCHEMA["definitions"], SCRIPT_SCHEMA["definitions"]["camera"]
    theme = style["theme"]["properties"]
    for path, part in [
        ([], STYLE_SCHEMA), (["lods", 0], style["level"]), (["layers", 0], style["layer"]),
        (["layers", 0, "match", "k"], style["condition"]), (["overlays"], style["overlays"]),
        (["relief"], STYLE_SCHEMA["properties"]["relief"]), (["themes", "t"], style["theme"]),
        (["themes", "t", "relief"], theme["relief"]),
        (["themes", "t", "layers", "a"], theme["layers"]["additionalProperties"]),
    ]:
        yield STYLE_SCHEMA, STYLE, path, part["properties"]
    for path, part in [
        ([], SCRIPT_SCHEMA["else"]), (["cameras", 0], camera),
        (["cameras", 0, "rider"], camera["properties"]["rider"]),
        (["cameras", 0, "detour"], camera["properties"]["detour"]),
    ]:
        yield SCRIPT_SCHEMA, SCRIPT, path, part["properties"]
    weights = WEIGHTS_SCHEMA["definitions"]
    for path, part in [
        ([], WEIGHTS_SCHEMA), (["road"], weights["profile"]),
        *((["road", table], weights["profile"]["properties"][table]) for table in TABLES),
    ]:
        yield WEIGHTS_SCHEMA, WEIGHTS, path, {
            key: weights.get(rule.get("$ref", "").split("/")[-1], rule)
            for key, rule in part["properties"].items()
        }


def limits_of(rule):
    parts = [rule, *rule.get("anyOf", [])]
    ends = [part[end] for part in parts for end in ("minimum", "maximum") if end in part]
    return [end + step for end in ends for step in (-0.005, 0, 0.005, 1)]


def values_for(rule):
    items = rule.get("items", {})
    pairs = [[end, 1] for end in limits_of(items)] if isinstance(items, dict) else []
    words = [word for part in [rule, *rule.get("anyOf", [])] for word in part.get("enum", [])]
    return ODD_VALUES + limits_of(rule) + pairs + words + ["#A1b2C3"] * ("/color" in str(rule))


def with_value(document, path, key, value):
    changed = place = copy.deepcopy(document)
    for step in path:
        place = place[step]
    place[key] = value
    return changed


def complaint_about(schema, path, folder):
    """What the parser says, or None if it takes the file."""
    output = tempfile.mkdtemp(dir=folder)
    arguments = ["--style", path, "--size", "1x1"] if schema is STYLE_SCHEMA else ["--cam", path]
    command = [PROGRAMS / "obc-render", "--no-png", folder / "a.obcm", *arguments, "-o", output]
    if schema is WEIGHTS_SCHEMA:
        command = [PROGRAMS / "obcm-build", folder / "a.osm", "--profiles", path,
                   "-o", f"{output}/a.obcm"]
    ran = subprocess.run([*command, "-j1"], capture_output=True, text=True, check=False)
    assert ran.returncode in (0, 1), ran
    return ran.stderr if ran.returncode else None


def judge(schema, document, folder):
    """Returns whether the parser takes it, and how the schema disagrees."""
    with tempfile.NamedTemporaryFile("w", dir=folder, suffix=".json") as file:
        json.dump(document, file)
        file.flush()
        complaint = complaint_about(schema, file.name, folder)
    if not Draft7Validator(schema).is_valid(document):
        return not complaint, None if complaint else f"only the schema refuses {document}"
    is_excused = not complaint or any(cause in complaint for cause in BEYOND_A_SCHEMA)
    return not complaint, None if is_excused else f"only the parser refuses: {complaint}"


def keys_unknown_to(schema, document, path, rules, folder):
    """A parser lists its keys when it meets one that is like none of them."""
    script = folder / "keys.json"
    script.write_text(json.dumps(with_value(document, path, "qqqqqqqqqqqq", 1)))
    listed = complaint_about(schema, script, folder).split("use one of ")[1]
    return set(listed.strip().split(", ")) - set(rules)


def check_plans(folder):
    """The schema must take each kind of plan, and name every key in it."""
    text = (ROOT / "schemas/route.schema.json").read_text()
    schema = json.loads(text, object_hook=lambda part: (
        {**part, "additionalProperties": False} if "required" in part else part))
    Draft7Validator.check_schema(schema)
    subprocess.run([PROGRAMS / "obcm-build", "-q", ROOT / "examples/helsinki.osm.pbf"], cwd=folder,
                   check=True)
    along = ["--along", ROOT / "examples/ride.gpx"]
    for options in [["--from", "60.168,24.941", "--to", "60.176,24.951"], along,
                    [*along, "--skip-m", "400,900"], [*along, "--from", "60.168,24.941"]]:
        printed = subprocess.check_output(
            [PROGRAMS / "obc-route", "helsinki.obcm", "--json", *options], cwd=folder)
        Draft7Validator(schema).validate(json.loads(printed))


def main(folder):
    check_plans(folder)
    (folder / "a.gpx").write_text('<gpx><rte><rtept lat="0" lon="0"/><rtept lat="0" lon="0.001"/>'
                                  "</rte></gpx>")
    (folder / "a.osm").write_text('<osm><node id="1" lat="0" lon="0"><tag k="natural" v="peak"/>'
                                  '</node><node id="2" lat="0.01" lon="0.01"/></osm>')
    subprocess.run([PROGRAMS / "obcm-build", "-q", "a.osm"], cwd=folder, check=True)

    for schema, pattern in [(STYLE_SCHEMA, "styles/*.json"), (STYLE_SCHEMA, "test/data/plain.json"),
                            (STYLE_SCHEMA, "test/promise/*/*style.json"),
                            (SCRIPT_SCHEMA, "test/promise/*/*cameras.json"),
                            (SCRIPT_SCHEMA, "examples/*.json"),
                            (SCRIPT_SCHEMA, "test/data/golden-cameras.json"),
                            (WEIGHTS_SCHEMA, "profiles/*.json"),
                            (WEIGHTS_SCHEMA, "test/promise/*/*profiles.json")]:
        Draft7Validator.check_schema(schema)
        for path in ROOT.glob(pattern):
            Draft7Validator(schema).validate(json.loads(path.read_text()))

    places = Draft7Validator(json.loads((ROOT / "schemas/places.schema.json").read_text()))
    for options in (["--near", "0,0.001"], ["--along", "a.gpx"]):
        found = json.loads(subprocess.check_output(
            [PROGRAMS / "obc-route", "a.obcm", "--json", "--nearest", "summit", *options],
            cwd=folder))
        assert found, options
        places.validate(found)

    faults, cases = [], []
    for schema, document, path, rules in objects_to_vary():
        faults += [f"the schema lacks {key} in {path}"
                   for key in keys_unknown_to(schema, document, path, rules, folder)]
        cases += [(schema, with_value(document, path, key, value), folder)
                  for key, rule in [*rules.items(), ("stranger", {})] for value in values_for(rule)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(lambda case: judge(*case), cases))
    faults += [fault for _, fault in verdicts if fault]
    taken = sum(is_taken for is_taken, _ in verdicts)
    print(*faults, f"Schemas and parsers: {len(cases)} files, {taken} of them valid, "
          f"{len(faults)} disagreements", sep="\n")
    return bool(faults) or not 0 < taken < len(cases)


with tempfile.TemporaryDirectory() as scratch:
    sys.exit(main(Path(scratch)))
