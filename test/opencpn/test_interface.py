"""Checks obc-opencpn/host_api.h against the virtual tables of the installed OpenCPN."""
import collections
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def method_name(symbol):
    return re.sub(r'^~.*', '~', re.sub(r'\[abi:\w+\]', '', symbol.split('(')[0]).split('::')[-1])


def host_slots(class_name):
    """Returns the names that each slot may have. There are several where bodies are equal."""
    program = shutil.which('opencpn')
    names = collections.defaultdict(set)
    for line in output_of('nm', '-DSC', '--defined-only', program).splitlines():
        address, size, _, name = (line.split(' ', 3) + [''])[:4]
        names[int(address, 16)].add(method_name(name))
        if name == f'vtable for {class_name}':
            table = range(int(address, 16) + 16, int(address, 16) + int(size, 16), 8)
    slots = {}
    for words in map(str.split, output_of('readelf', '-rWC', program).splitlines()):
        if len(words) > 3 and words[2].startswith('R_') and int(words[0], 16) in table:
            is_own = words[2].endswith('RELATIVE')
            slots[int(words[0], 16)] = (
                names[int(words[3], 16)] if is_own else {method_name(words[4])}
            )
    return [slots[address] for address in table]


def our_slots(source, class_name):
    with tempfile.TemporaryDirectory() as folder:
        flags = output_of('sh', '-c', 'wx-config --cxxflags; pkg-config --cflags libcjson').split()
        output_of(
            'g++',
            '-std=c++17',
            '-fsyntax-only',
            f'-fdump-lang-class={folder}/dump',
            f'-I{ROOT}/include',
            *flags,
            ROOT / source,
        )
        dump = Path(folder, 'dump').read_text()
    table = re.search(rf'Vtable for \S*{class_name}\n.*\n((?:.+\n)+)', dump)[1]
    return [method_name(line.split('(...))')[1]) for line in table.splitlines()[2:]]


class Interface(unittest.TestCase):
    def test_each_virtual_function_is_in_its_slot(self):
        for source, ours, theirs in (
            ('obc-opencpn/chart.cpp', 'ObcChart', 'PlugInChartBaseExtended'),
            ('obc-opencpn/plugin.cpp', '::Plugin', 'opencpn_plugin_117'),
        ):
            declared, found = our_slots(source, ours), host_slots(theirs)
            self.assertEqual(len(declared), len(found))
            for name, names in zip(declared, found):
                self.assertIn(name, names)
