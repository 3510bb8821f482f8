"""Runs the real OpenCPN on a display of its own, with no network."""
import collections
import contextlib
import os
import re
import shutil
import signal
import struct
import subprocess
import time
from pathlib import Path

from PIL import Image, ImageChops

SIZE = (1280, 800)
# The menus, the tool bar, the compass and the chart bar lie outside this part of the screen.
CHART_BOX = (70, 90, 1190, 690)
PATIENCE_S = 30

Frame = collections.namedtuple('Frame', 'commands_done ended_ms took_ms gl_error colors')


def wait_for(what, condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f'waited in vain for {what}'
        time.sleep(0.02)
    return result


def version_line():
    """OpenCPN shows a warning, and waits, unless its settings have exactly this."""
    program = Path(shutil.which('opencpn')).read_bytes()
    version = subprocess.run(
        ['dpkg-query', '-W', '-f', '${source:Upstream-Version}', 'opencpn'],
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    date = re.search(r'\x00(20\d\d-\d\d-\d\d)\x00'.encode(), program)[1].decode()
    number = re.findall(r'\d+\.\d+\.\d+', version)[-1]
    return f'Version {number} Build {date}'


class Host:
    def __init__(self, home, charts, view, plugins=(), settings=None, environment=None):
        """A view is a latitude, a longitude, and pixels for each metre of Mercator's plane."""
        self.home = Path(home)
        self.home.mkdir(parents=True, exist_ok=True)
        sections = {
            'Settings': {
                'ConfigVersionString': version_line(),
                'NavMessageShown': 1,
                'OpenGL': 1,
                'SmoothPanZoom': 0,
                'ShowChartOutlines': 0,
            },
            'Settings/GlobalState': {
                'FrameWinX': SIZE[0],
                'FrameWinY': SIZE[1],
                'ClientSzX': SIZE[0],
                'ClientSzY': SIZE[1],
                'nColorScheme': 1,
                'S52_DEPTH_UNIT_SHOW': 1,
                'S52_MAR_SHALLOW_CONTOUR': 2,
                'S52_MAR_SAFETY_CONTOUR': 5,
                'S52_MAR_DEEP_CONTOUR': 10,
                'nSymbolStyle': 82,
                'nBoundaryStyle': 79,
            },
            'ChartDirectories': {'ChartDir1': charts},
            'Canvas': {'CanvasConfig': 0},
            'Canvas/CanvasConfig1': {
                'canvasVPLatLon': f'{view[0]},{view[1]}',
                'canvasVPScale': view[2],
                'canvasbFollow': 0,
                'canvasQuilt': 1,
                'canvasInitialdBIndex': 0,
                'canvasENCDisplayCategory': 79,
                'canvasShowENCText': 1,
                'canvasENCShowDepths': 1,
                'canvasENCShowBuoyLabels': 1,
                'canvasENCShowLightDescriptions': 1,
                'canvasENCShowLights': 1,
                'canvasENCShowAnchorInfo': 1,
            },
            **{f'PlugIns/{Path(path).name}': {'bEnabled': 1} for path in plugins},
        }
        for name, values in (settings or {}).items():
            sections.setdefault(name, {}).update(values)
        (self.home / 'opencpn.conf').write_text(
            ''.join(
                f'[{name}]\n' + ''.join(f'{key}={value}\n' for key, value in values.items())
                for name, values in sections.items()
            )
        )
        (self.home / 'opencpn.log').write_text('')
        (self.home / 'commands').write_text('')
        self.command_count = 0
        shutil.rmtree(self.home / 'plugins', ignore_errors=True)
        (self.home / 'plugins').mkdir()
        for path in plugins:
            shutil.copy(path, self.home / 'plugins')
        reader, writer = os.pipe()
        self.screen = subprocess.Popen(
            [
                'Xvfb',
                '-displayfd',
                str(writer),
                '-screen',
                '0',
                f'{SIZE[0]}x{SIZE[1]}x24',
                '-nolisten',
                'tcp',
                '-nocursor',
                '-fbdir',
                self.home,
            ],
            pass_fds=[writer],
            stderr=subprocess.DEVNULL,
        )
        os.close(writer)
        with os.fdopen(reader) as number:
            self.environment = {
                **os.environ,
                'DISPLAY': f':{number.readline().strip()}',
                'HOME': str(self.home),
                'LIBGL_ALWAYS_SOFTWARE': '1',
                'NO_AT_BRIDGE': '1',
                'LC_ALL': 'C.UTF-8',
                'DBUS_SESSION_BUS_ADDRESS': 'disabled:',
                'OPENCPN_PLUGIN_DIRS': str(self.home / 'plugins'),
                'DRIVER': str(self.home),
                **(environment or {}),
            }
        # Without a list of charts, OpenCPN would ask before it makes one.
        scan = [] if (self.home / 'chartlist.dat').exists() else ['-D']
        self.started_s = time.monotonic()
        with open(self.home / 'output.txt', 'wb') as output:
            self.program = subprocess.Popen(
                ['unshare', '-rn', 'opencpn', '--configdir', self.home, *scan],
                env=self.environment,
                stdout=output,
                stderr=output,
            )

    def __enter__(self):
        with contextlib.ExitStack() as unless_started:
            unless_started.push(self)
            self.wait_for_log('Finalize Canvases')
            unless_started.pop_all()
        self.send('mousemove', 640, 400)
        return self

    def __exit__(self, *_):
        for process in self.program, self.screen:
            process.terminate() if process is self.screen else process.kill()
            process.wait()

    def log(self):
        return (self.home / 'opencpn.log').read_text(errors='replace')

    def wait_for_log(self, pattern):
        def find():
            assert (
                self.program.poll() is None
            ), f'OpenCPN ended with {self.program.returncode}:\n{self.log()[-2000:]}'
            return re.search(pattern, self.log())

        return wait_for(pattern, find)

    def send(self, *words):
        subprocess.run(['xdotool', *map(str, words)], env=self.environment, check=True)

    def command(self, *lines):
        """Returns once the plugin of driver.cpp has done them."""
        with open(self.home / 'commands', 'a') as commands:
            commands.write(''.join(f'{line}\n' for line in lines))
        for first in range(0, len(lines), 50):
            self.command_count += len(lines[first : first + 50])
            self.wait_for_log(f'driver: done {self.command_count}\n')

    def place_of(self, lat, lon):
        """Returns where OpenCPN itself puts a position on the screen, whose canvas has a border."""
        self.command(f'point {lat} {lon}')
        return tuple(int(px) + 1 for px in re.findall(r'driver: point (\S+) (\S+)', self.log())[-1])

    def frames(self):
        return [
            Frame(int(words[0]), float(words[1]), float(words[2]), int(words[3]), words[4:])
            for words in map(str.split, re.findall(r'driver: frame (.*)\n', self.log()))
        ]

    def memory_mb(self):
        return (
            int(
                re.search(r'VmRSS:\s+(\d+)', Path(f'/proc/{self.program.pid}/status').read_text())[
                    1
                ]
            )
            / 1000
        )

    def picture(self):
        dump = (self.home / 'Xvfb_screen0').read_bytes()
        header = struct.unpack_from('>25I', dump)
        return Image.frombytes('RGB', SIZE, dump[header[0] + 12 * header[19] :], 'raw', 'BGRX')

    def settled_picture(self, quiet_s=1.0):
        last, since_s = self.picture(), time.monotonic()

        def is_quiet():
            nonlocal last, since_s
            now = self.picture()
            if ImageChops.difference(now.crop(CHART_BOX), last.crop(CHART_BOX)).getbbox():
                last, since_s = now, time.monotonic()
            return time.monotonic() - since_s > quiet_s

        wait_for('the picture to settle', is_quiet)
        return last

    def quit(self):
        self.program.send_signal(signal.SIGUSR1)
        return self.program.wait(PATIENCE_S)
