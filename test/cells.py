"""Writes two made-up S-57 cells into a folder: a bay with two updates, and a harbour inside it.

The bay covers 0 to 0.04 degrees east and 0 to 0.03 north. From the west, it has bands 0.005 degrees
wide of land, drying ground, and water at least 0, 2 and 5 m deep.
All the rest is at least 10 m deep.
"""
import struct
import sys
from pathlib import Path

FIELDS = {
    'DSID': (
        'RCNM!RCID!EXPP!INTU!DSNM!EDTN!UPDN!UADT!ISDT!STED!PRSP!PSDN!PRED!PROF!AGEN!COMT',
        'b11,b14,2b11,3A,2A(8),R(4),b11,2A,b11,b12,A',
    ),
    'DSSI': ('DSTR!AALL!NALL!NOMR!NOCR!NOGR!NOLR!NOIN!NOCN!NOED!NOFA', '3b11,8b14'),
    'DSPM': (
        'RCNM!RCID!HDAT!VDAT!SDAT!CSCL!DUNI!HUNI!PUNI!COUN!COMF!SOMF!COMT',
        'b11,b14,3b11,b14,4b11,2b14,A',
    ),
    'VRID': ('RCNM!RCID!RVER!RUIN', 'b11,b14,b12,b11'),
    'VRPT': ('*NAME!ORNT!USAG!TOPI!MASK', 'B(40),4b11'),
    'SG2D': ('*YCOO!XCOO', '2b24'),
    'SG3D': ('*YCOO!XCOO!VE3D', '3b24'),
    'FRID': ('RCNM!RCID!PRIM!GRUP!OBJL!RVER!RUIN', 'b11,b14,2b11,2b12,b11'),
    'FOID': ('AGEN!FIDN!FIDS', 'b12,b14,b12'),
    'ATTF': ('*ATTL!ATVL', 'b12,A'),
    'FSPT': ('*NAME!ORNT!USAG!MASK', 'B(40),3b11'),
}
CLASSES = {
    'BCNLAT': 7,
    'BOYLAT': 17,
    'COALNE': 30,
    'DEPARE': 42,
    'DEPCNT': 43,
    'LNDARE': 71,
    'LIGHTS': 75,
    'OBSTRN': 86,
    'RESARE': 112,
    'SEAARE': 119,
    'SOUNDG': 129,
    'TOPMAR': 144,
    'UWTROC': 153,
    'WRECKS': 159,
    'M_COVR': 302,
    'unknown': 9999,
}
ATTRIBUTES = {
    'BOYSHP': 4,
    'CATCOV': 18,
    'CATLAM': 36,
    'CATWRK': 71,
    'COLOUR': 75,
    'DRVAL1': 87,
    'DRVAL2': 88,
    'LITCHR': 107,
    'OBJNAM': 116,
    'RESTRN': 131,
    'SCAMIN': 133,
    'SECTR1': 136,
    'SECTR2': 137,
    'SIGGRP': 141,
    'SIGPER': 142,
    'TOPSHP': 171,
    'VALDCO': 174,
    'VALSOU': 179,
    'WATLEV': 187,
}
ISOLATED, CONNECTED, EDGE = 110, 120, 130


def record(fields, is_description=False):
    directory, area = b'', b''
    for tag, data in fields:
        directory += b'%s%05d%05d' % (tag.encode(), len(data) + 1, len(area))
        area += data + b'\x1e'
    base = 24 + len(directory) + 1
    leader = b'%05d3LE1 09%05d ! 5504' if is_description else b'%05d D     %05d   5504'
    return leader % (base + len(area), base) + directory + b'\x1e' + area


def coordinates(points):
    return b''.join(
        struct.pack('<2i', round(p[1] * 1e7), round(p[0] * 1e7))
        + b''.join(struct.pack('<i', round(depth * 10)) for depth in p[2:])
        for p in points
    )


class Cell:
    def __init__(self, name, scale, edition=3, update=0):
        self.name, self.scale, self.edition, self.update = name, scale, edition, update
        self.vectors, self.features = [], []

    def vector(self, kind, *fields):
        name = struct.pack('<BI', kind, 1000 * self.update + len(self.vectors) + 1)
        self.vectors.append([('VRID', name + struct.pack('<HB', 1, 1)), *fields])
        return name

    def add(self, name, points, is_area=False, **attributes):
        """A point is a longitude and a latitude, and for a sounding also a depth."""
        if len(points) == 1 or name == 'SOUNDG':
            kind, place = 1, self.vector(
                ISOLATED, ('SG3D' if name == 'SOUNDG' else 'SG2D', coordinates(points))
            )
        else:
            start = self.vector(CONNECTED, ('SG2D', coordinates(points[:1])))
            end = start if is_area else self.vector(CONNECTED, ('SG2D', coordinates(points[-1:])))
            middle = points[1:] if is_area else points[1:-1]
            kind, place = 2 + is_area, self.vector(
                EDGE,
                ('VRPT', start + b'\xff\xff\x01\xff' + end + b'\xff\xff\x02\xff'),
                *([('SG2D', coordinates(middle))] if middle else []),
            )
        number = 1000 * self.update + len(self.features) + 1
        values = b''.join(
            struct.pack('<H', ATTRIBUTES[key]) + str(value).encode('latin-1') + b'\x1f'
            for key, value in attributes.items()
        )
        self.features.append(
            [
                ('FRID', struct.pack('<BIBBHHB', 100, number, kind, 2, CLASSES[name], 1, 1)),
                ('FOID', struct.pack('<HIH', 0, number, 1)),
                *([('ATTF', values)] if values else []),
                ('FSPT', place + b'\x01\x01\xff'),
            ]
        )

    def box(self, name, west, south, east, north, **attributes):
        self.add(
            name, [(west, south), (west, north), (east, north), (east, south)], True, **attributes
        )

    def write(self, folder):
        file = f'{self.name}.{self.update:03}'
        description = [
            ('0000', b'0000;&   \x1f0001DSID'),
            ('0001', b'0500;&   Record\x1f\x1f(b12)'),
        ] + [
            (tag, f'{1 + (labels[0] == "*")}600;&   {tag}\x1f{labels}\x1f({formats})'.encode())
            for tag, (labels, formats) in FIELDS.items()
        ]
        identity = (
            struct.pack('<BIBB', 10, 1, 1 + (self.update > 0), 5)
            + f'{file}\x1f{self.edition}\x1f{self.update}\x1f'.encode()
            + f'202601012026010{1 + self.update}03.1'.encode()
            + b'\x01\x1f2.0\x1f\x01\x00\x00\x1f'
        )
        counts = struct.pack(
            '<3B8I', 2, 1, 1, 0, 0, len(self.features), 0, len(self.vectors), 0, 0, 0
        )
        parameters = (
            struct.pack('<BI3BI4B2I', 20, 1, 2, 17, 12, self.scale, 1, 1, 1, 1, 10**7, 10)
            + b'\x1f'
        )
        records = [
            [('DSID', identity), ('DSSI', counts)],
            *([] if self.update else [[('DSPM', parameters)]]),
            *self.vectors,
            *self.features,
        ]
        (Path(folder) / file).write_bytes(
            record(description, True)
            + b''.join(
                record([('0001', struct.pack('<H', number + 1)), *fields])
                for number, fields in enumerate(records)
            )
        )


def write_bay(folder):
    bay = Cell('XX4BAY00', 40000)
    bay.box('M_COVR', 0, 0, 0.04, 0.03, CATCOV=1)
    bay.box('LNDARE', 0, 0, 0.005, 0.03)
    bay.add('COALNE', [(0.005, 0), (0.005, 0.03)])
    for band, (least, most) in enumerate([(-1, 0), (0, 2), (2, 5), (5, 10), (10, 30)], 1):
        bay.box(
            'DEPARE',
            band * 0.005,
            0,
            0.04 if band == 5 else band * 0.005 + 0.005,
            0.03,
            DRVAL1=least,
            DRVAL2=most,
        )
        if band > 1:
            bay.add('DEPCNT', [(band * 0.005, 0), (band * 0.005, 0.03)], VALDCO=least)
    bay.add(
        'SOUNDG',
        [(0.0075, 0.002, -0.6), (0.0125, 0.002, 1.8), (0.0225, 0.002, 5.4), (0.03, 0.002, 33.7)],
    )
    bay.add(
        'LIGHTS',
        [(0.033, 0.015)],
        COLOUR=3,
        SECTR1=10,
        SECTR2=100,
        LITCHR=2,
        SIGGRP='(2)',
        SIGPER=6,
    )
    bay.add(
        'LIGHTS',
        [(0.033, 0.015)],
        COLOUR=4,
        SECTR1=300,
        SECTR2=10,
        LITCHR=2,
        SIGGRP='(2)',
        SIGPER=6,
    )
    bay.add(
        'BOYLAT', [(0.028, 0.005)], BOYSHP=2, CATLAM=1, COLOUR=3, OBJNAM='Bøje <b>&', SCAMIN=30000
    )
    bay.add('TOPMAR', [(0.028, 0.005)], TOPSHP=1, COLOUR=3, SCAMIN=30000)
    bay.add('WRECKS', [(0.037, 0.005)], CATWRK=2, WATLEV=3, VALSOU=4, SCAMIN=30000)
    bay.add('UWTROC', [(0.0125, 0.008)], WATLEV=3)
    bay.add('unknown', [(0.037, 0.009)])
    bay.box('RESARE', 0.026, 0.0075, 0.034, 0.0105, RESTRN=1)
    bay.box('SEAARE', 0.0335, 0.023, 0.0375, 0.027, OBJNAM='Deep Hole')
    bay.write(folder)
    for number in 1, 2:
        update = Cell(bay.name, 0, update=number)
        update.add(
            'BOYLAT',
            [(0.0225, 0.005 + 0.002 * number)],
            BOYSHP=1,
            CATLAM=2,
            COLOUR=4,
            OBJNAM=f'Bay Buoy {number}',
        )
        update.write(folder)


def write_harbour(folder):
    """Where the bay has deep water, this finer cell has an island in water 3 m deep."""
    harbour = Cell('XX5HARB0', 12000)
    harbour.box('M_COVR', 0.028, 0.022, 0.038, 0.028, CATCOV=1)
    harbour.box('DEPARE', 0.028, 0.022, 0.033, 0.028, DRVAL1=3, DRVAL2=5)
    harbour.box('LNDARE', 0.033, 0.022, 0.038, 0.028)
    harbour.add('SOUNDG', [(0.0305, 0.025, 3.3)])
    harbour.write(folder)


if __name__ == '__main__':
    write_bay(sys.argv[1])
    write_harbour(sys.argv[1])
