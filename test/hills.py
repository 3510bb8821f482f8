"""hills.py FOLDER writes a made-up height tile for the Helsinki sample, which is really flat.

It uses only whole numbers, so the tile is the same on every machine.
"""
import struct
import sys

SIDE = 1201


def wave(at: int, period: int) -> int:
    """Rises and falls between -1000 and 1000, in parabolas."""
    part = at % period * 2000 // period
    return (part % 1000) * (1000 - part % 1000) // (250 if part < 1000 else -250)


east = [wave(x, 23) for x in range(SIDE)]
with open(sys.argv[1] + "/N60E024.hgt", "wb") as tile:
    for y in range(SIDE):
        north, ridge = wave(y, 13), wave(y, 37)
        row = [130 + e * north // 18000 + ridge // 25 for e in east]
        tile.write(struct.pack(f">{SIDE}h", *row))
