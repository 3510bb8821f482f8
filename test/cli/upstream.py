"""upstream.py MAP [VERSION OUT]

A plain reading of a map in version 19 or 20 of upstream's format, which shares nothing with the
product. It holds the map to every rule for readers and writers, and prints its places as JSON.
With a version, it writes the same drawing in that one.
"""

import json
import math
import struct
import sys
from pathlib import Path

DATA = Path(sys.argv[1]).read_bytes()
CATEGORY_OF = [0] + [1] * 4 + [2] * 2 + [3] * 6 + [4] * 4 + [5, 6, 7, 8] + [9] * 4 + [10, 11, 12]


def read(layout, at):
    return struct.unpack_from("<" + layout, DATA, at)


def up(offset):
    return -(-offset // 16) * 16


def leaves(at, count):
    """Each as its chunk and box. Children must come in the order of their parents."""
    boxes = [(WEST, SOUTH, EAST, NORTH)] * (count > 0)
    for index, node in enumerate(read(f"{count}I", at)):
        west, south, east, north = boxes[index]
        x, y = (west + east) // 2, (south + north) // 2
        if node >> 31:
            assert node & 0x7FFFFFFF == len(boxes) and min(east - west, north - south) >= 10
            boxes += [(west, y, x, north), (x, y, east, north),
                      (west, south, x, y), (x, south, east, y)]
        elif node != 0x7FFFFFFF:
            yield node, boxes[index]
    assert len(boxes) == count


def feature_at(at, box):
    """Returns it in version 10's form, and where it ends."""
    style, flags = read("BB", at)
    count, *anchor = read("Hii" if flags & 8 else "BHH", at + 2)
    assert style in IDS and flags < 16 and flags & 6 != 4 and count >= (3 if flags & 2 else 2)
    assert bool(flags & 8) == (count > 255 or not all(0 <= part < 65536 for part in anchor))
    start = at = at + (12 if flags & 8 else 7)
    pair, steps = "hh" if flags & 1 else "bb", []

    def ring(length, is_hole):
        nonlocal at
        x, y = box[0] + anchor[0], box[1] + anchor[1]
        points = [] if is_hole else [(x, y)]
        while len(points) < length:
            steps.append(read(pair, at))
            assert max(map(abs, steps[-1])) <= 30000 or not points
            x, y, at = x + steps[-1][0], y + steps[-1][1], at + struct.calcsize(pair)
            points.append((x, y))
        assert all(box[0] <= x <= box[2] and box[1] <= y <= box[3] for x, y in points)
        assert not flags & 2 or points[0] != points[-1]

    ring(count, False)
    holes, at = (DATA[at], at + 1) if flags & 4 else (0, at)
    for _ in range(holes):
        at += 2
        ring(read("H", at - 2)[0], True)
    assert holes < 32 and len(steps) < 2048
    assert bool(flags & 1) == any(abs(part) > 127 for step in steps for part in step)
    return struct.pack("<BHiiB", style, count, *anchor, flags & 7) + DATA[start:at], at


def level_at(record):
    """Its scale, its nodes, and its chunks in the forms of version 10 and of later ones."""
    mpp, index, nodes, size, count = read("fIIHI", record)
    ends = read(f"{count + 1}I", index * 16 + 4 * nodes)
    start = up(index * 16 + 4 * (nodes + count + 1))
    assert index >= 5 and 256 <= size <= 4101 and ends[0] == 0
    assert start + ends[-1] * 16 <= len(DATA)
    chunks = {}
    for chunk, box in leaves(index * 16, nodes):
        at = first = start + ends[chunk] * 16
        oldest = b""
        while DATA[at] != 0xFF:
            feature, at = feature_at(at, box)
            oldest += feature
        assert at < first + size and set(DATA[at:start + ends[chunk + 1] * 16]) == {0xFF}
        chunks[chunk] = {True: oldest, False: DATA[first:at + 1]}
    return mpp, DATA[index * 16:][:4 * nodes], [chunks[chunk] for chunk in range(count)]


def place_at(at, category, box):
    lat, lon, subtype, length, name, number, source, rest = read("iiBB24sHQ20s", at)
    assert CATEGORY_OF[subtype] == category and box[0] <= lon <= box[2] and box[1] <= lat <= box[3]
    assert source >> 62 and source % 2**62 and not any(rest) and not name[length:].strip(b"\xff")
    name = name[:length].decode()
    assert all(" " <= c <= "~" or (category in (7, 9) and "\xa0" <= c <= "\u017f") for c in name)
    assert name if category in (7, 9) else number == 0xFFFF
    return [subtype, name, number, source >> 62, source % 2**62]


def places(at):
    count, size = read("BH", at)
    entries = [read("BIII", at + 3 + 13 * i) for i in range(count)]
    ids = [entry[0] for entry in entries]
    assert size == 512 and ids == sorted({1, 2, 3, 4, 5, 6, 8} | {e[0] for e in entries if e[2]})
    pool, hours = read("IH", at + 3 + 13 * count)
    assert pool >= 5 and read("H", pool * 16) == (hours,)
    for category, index, nodes, chunks in entries:
        start = up(index * 16 + 4 * nodes)
        assert start + 512 * chunks <= len(DATA)
        for chunk, box in leaves(index * 16, nodes):
            for record in range(start + 512 * chunk, start + 512 * chunk + 512, 64):
                if set(DATA[record:record + 64]) != {0xFF}:
                    yield place_at(record, category, box)


def check_navigation(at):
    end = (at + 48 + 4 * 56) // 16
    assert read("IIIIIHIBBIII", at) == (end, 0, 0, end, 0, 512, at // 16 + 3, 4, 0, end, 0, 0)
    assert end * 16 <= len(DATA) and DATA[at + 48:end * 16] == b"".join(
        name.ljust(12, b"\xff") + b"\x10" * 40 + bytes(4)
        for name in (b"Road", b"Gravel", b"MTB", b"Touring"))


def in_version(version):
    unit = 4 if version >= 14 else 1
    out = bytearray(DATA[:40] + (b"\x02" + bytes(11)) * (version >= 14))
    out[4] = version

    def put(part):
        out.extend(b"\xff" * (-len(out) % unit) + part)
        return (len(out) - len(part)) // unit

    struct.pack_into("<I", out, 21, put(DATA[80:81 + 8 * len(IDS)]))
    table = b""
    for mpp, nodes, both in LEVELS:
        chunks = [chunk[version == 10] for chunk in both]
        size = max(map(len, chunks), default=256)
        chunks = [chunk.ljust(size if version == 10 else -(-len(chunk) // unit) * unit, b"\xff")
                  for chunk in chunks]
        ends = [sum(map(len, chunks[:i])) // unit for i in range(len(chunks) + 1)] * (version > 10)
        index = put(nodes + struct.pack(f"<{len(ends)}I", *ends))
        put(b"".join(chunks))
        table += struct.pack("<fIIHI", mpp, index, len(nodes) // 4, size, len(chunks))
    struct.pack_into("<I", out, 26, put(table))
    return out


MAGIC, SOUTH, WEST, NORTH, EAST, LIGHT, LODS, TABLE, PLACES, ROADS, SCALE, REGIONS, DARK = read(
    "5siiiiIBI2xIIB24sI", 0)
assert MAGIC in (b"OBCM\x13", b"OBCM\x14")
assert (LIGHT, SCALE, REGIONS) == (5, 4, bytes(24)) and 1 <= LODS <= 16
IDS, DARK_IDS = (DATA[at * 16 + 1:][:8 * DATA[at * 16]:8] for at in (LIGHT, DARK))
assert set(IDS) == set(DARK_IDS) and len(set(IDS) - {0, 255}) == len(IDS) == len(DARK_IDS)
assert DARK * 16 > 80 + 8 * len(IDS) and DARK * 16 + 1 + 8 * len(IDS) <= len(DATA)
LEVELS = [level_at(TABLE * 16 + 18 * lod) for lod in range(LODS)]
assert LEVELS[0][0] == math.inf and all(a[0] > b[0] for a, b in zip(LEVELS, LEVELS[1:]))
check_navigation(ROADS * 16)
FOUND = sorted(places(PLACES * 16))
if len(sys.argv) > 2:
    Path(sys.argv[3]).write_bytes(in_version(int(sys.argv[2])))
else:
    print(json.dumps(FOUND, ensure_ascii=False))
