"""The plugin in the real OpenCPN, with the made-up cells of test/cells.py."""
import math
import os
import random
import shutil
import subprocess
import unittest
from pathlib import Path

from host import CHART_BOX, Host, wait_for
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / 'build/opencpn'
PLUGINS = os.environ['PLUGINS'].split()
DATA = Path(os.environ.get('OBC_DATA', 'no-data')).resolve()

HARBOUR = (0.022, 0.029, 0.4)
DEEP, SHALLOW, LAND = (214, 235, 239), (148, 199, 239), (206, 186, 123)


def run(*command):
    subprocess.run([str(word) for word in command], check=True, cwd=WORK)


def is_near(a, b):
    return all(abs(one - other) < 12 for one, other in zip(a, b))


def setUpModule():
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir(parents=True)
    run('python3', ROOT / 'test/cells.py', '.')
    run('obcm-build', '-q', 'XX4BAY00.000', '-o', 'bay.obcm')
    run('obcm-build', '-q', 'XX5HARB0.000', '-o', 'harbour.obcm')
    run('obcm-build', '-q', 'XX4BAY00.000', 'XX5HARB0.000', '-o', 'both.obcm')


class InOpenCpn(unittest.TestCase):
    def start(self, files, view=HARBOUR, plugins=PLUGINS, **options):
        self.charts = WORK / self._testMethodName / 'charts'
        self.charts.mkdir(parents=True, exist_ok=True)
        for file in files:
            shutil.copy(WORK / file, self.charts)
        self.host = self.enterContext(
            Host(self.charts.parent, self.charts, view, plugins, **options)
        )
        if any(str(file).endswith('.obcm') for file in files) and plugins is PLUGINS:
            self.host.wait_for_log('Initializing Chart')
        return self.host

    def shoot(self, name):
        self.picture = self.host.settled_picture()
        self.picture.save(WORK / f'{name}.png')
        return self.picture

    def assert_color(self, lat, lon, color):
        seen = self.picture.getpixel(self.host.place_of(lat, lon))
        self.assertTrue(is_near(seen, color), f'{lat}, {lon} is {seen}, not {color}')

    def count_ink(self, lat, lon, ground):
        x, y = self.host.place_of(lat, lon)
        return sum(
            not is_near(color, ground)
            for color in self.picture.crop((x - 30, y - 15, x + 30, y + 15)).getdata()
        )

    def assert_quilt(self, px_per_m):
        """Three colours meet at a corner of the island, which is known to within two pixels."""
        step = 2 / px_per_m / 111275
        self.assert_color(0.022 + step, 0.033 + step, LAND)
        self.assert_color(0.022 + step, 0.033 - step, SHALLOW)
        self.assert_color(0.022 - step, 0.033 + step, DEEP)
        self.assertEqual(
            self.count_ink(0.025, 0.0355, LAND), 0, "the bay's name shows on the island"
        )
        x, y = self.host.place_of(0.025, 0.028)
        seam = set(self.picture.crop((x - 30, y - 30, x + 30, y + 30)).getdata())
        self.assertEqual(
            [color for color in seam if not is_near(color, DEEP) and not is_near(color, SHALLOW)],
            [],
        )

    def show_both_cells(self):
        # OpenCPN adds a finer chart to the quilt only on a zoom.
        self.host.command('zoom 1.25', 'zoom 0.8')

    def test_two_cells_are_quilted_in_place_under_the_overlays(self):
        host = self.start(
            ['bay.obcm', 'harbour.obcm'],
            settings={'Settings/GlobalState': {'OwnShipLatLon': '0.019,0.037'}},
        )
        self.show_both_cells()
        for turn in 0, 35, -120:
            host.command(f'turn {turn}')
            self.shoot(f'quilt{turn}')
            self.assert_quilt(HARBOUR[2])
            self.assertGreater(
                self.count_ink(0.025, 0.0305, SHALLOW), 30, 'the sounding is missing'
            )
            self.assertGreater(self.count_ink(0.019, 0.037, DEEP), 200, 'the ship is missing')
        host.command('turn 0')
        host.send(
            'mousemove',
            600,
            400,
            'mousedown',
            1,
            'mousemove',
            620,
            410,
            'sleep',
            0.3,
            'mousemove',
            660,
            450,
            'sleep',
            0.3,
            'mouseup',
            1,
        )
        self.shoot('dragged')
        self.assert_quilt(HARBOUR[2])
        self.assertEqual(host.quit(), 0)

    def test_a_finer_chart_of_the_host_hides_our_text(self):
        self.start(['bay.obcm', 'XX5HARB0.000'])
        self.show_both_cells()
        wait_for(
            'the island',
            lambda: is_near(self.shoot('mixed').getpixel(self.host.place_of(0.027, 0.037)), LAND),
        )
        self.assertEqual(self.count_ink(0.025, 0.0355, LAND), 0)
        self.assert_color(0.02, 0.036, DEEP)

    def assert_like_obc_render(self, name, *options):
        zoom = math.log2(HARBOUR[2] * 2 * math.pi * 6378137 * 0.9996 / 256)
        run(
            'obc-render',
            '-q',
            'both.obcm',
            '--at',
            f'{HARBOUR[0]},{HARBOUR[1]}',
            '--zoom',
            zoom,
            '--size',
            '1278x774',
            *options,
            '-o',
            'expected.png',
        )
        expected = (
            Image.open(WORK / 'expected.png').convert('RGB').crop([side - 1 for side in CHART_BOX])
        )
        seen = self.shoot(name).crop(CHART_BOX)
        inside = (0, 0, 900, seen.height)
        pairs = list(zip(expected.crop(inside).getdata(), seen.crop(inside).getdata()))
        self.assertGreater(sum(a == b for a, b in pairs) / len(pairs), 0.98)

    def test_it_follows_the_settings_of_the_host(self):
        host = self.start(['both.obcm'])
        self.assert_like_obc_render('day')
        self.assertGreater(self.count_ink(0.025, 0.0305, SHALLOW), 30)
        host.send('key', 't')
        self.shoot('no-text')
        self.assertGreater(self.count_ink(0.025, 0.0305, SHALLOW), 30, 'soundings are not text')
        host.send('key', 's')
        self.shoot('no-soundings')
        self.assertEqual(self.count_ink(0.025, 0.0305, SHALLOW), 0)
        host.send('key', 't', 'key', 's')
        host.command('contour 11')
        self.assert_like_obc_render('deep-draught', '--chart', '{"safety_contour_m": 11}')
        host.send('key', 'F5', 'sleep', 0.5, 'key', 'F5')
        self.assert_like_obc_render(
            'night', '--chart', '{"safety_contour_m": 11}', '--theme', 'night'
        )

    def test_a_single_chart_is_drawn_in_one_pass(self):
        self.start(['both.obcm'], settings={'Canvas/CanvasConfig1': {'canvasQuilt': 0}})
        self.assert_like_obc_render('single')

    def test_without_opengl_the_processor_draws(self):
        self.start(['both.obcm'], settings={'Settings': {'OpenGL': 0}})
        self.assert_like_obc_render('no-opengl')

    def test_a_dense_screen_gets_larger_text(self):
        self.start(
            ['both.obcm'],
            (0.025, 0.0305, 0.5),
            environment={'GDK_SCALE': '2'},
            settings={
                'Settings/GlobalState': {
                    'FrameWinX': 640,
                    'FrameWinY': 400,
                    'ClientSzX': 640,
                    'ClientSzY': 400,
                }
            },
        )
        self.shoot('dense')
        self.assertGreater(self.count_ink(0.025, 0.0305, SHALLOW), 120)
        self.assert_color(0.025, 0.033 + 0.00006, LAND)
        self.assert_color(0.025, 0.033 - 0.00006, SHALLOW)

    def test_a_land_map_appears_when_it_is_copied_in(self):
        host = self.start([], (60.17, 24.944, 0.25))
        before = self.shoot('no-map')
        run(
            'obcm-build',
            '-q',
            ROOT / 'examples/helsinki.osm.pbf',
            '-o',
            self.charts / 'helsinki.obcm',
        )
        host.wait_for_log('Initializing Chart')
        day = self.shoot('land').crop(CHART_BOX)
        self.assertGreater(len(set(day.getdata())), 10 * len(set(before.crop(CHART_BOX).getdata())))
        host.send('key', 'F5', 'sleep', 0.5, 'key', 'F5')
        middle = (540, 300, 740, 500)
        day_light = sum(self.picture.crop(middle).convert('L').getdata())
        self.assertLess(
            sum(self.shoot('land-night').crop(middle).convert('L').getdata()), day_light / 2
        )

    def test_the_query_shows_names_as_text(self):
        host = self.start(['bay.obcm'], (0.005, 0.028, 0.4))
        host.send(
            'mousemove',
            *host.place_of(0.005, 0.028),
            'sleep',
            0.3,
            'click',
            '--repeat',
            2,
            '--delay',
            60,
            1,
        )
        self.shoot('query')
        host.command('pages')
        self.assertRegex(host.log(), 'driver: page .*Buoy, lateral.*Bøje <b>&')

    def test_damaged_and_vanished_maps_are_logged(self):
        whole = (WORK / 'harbour.obcm').read_bytes()
        (WORK / 'cut.obcm').write_bytes(whole[:-99])
        (WORK / 'spoilt.obcm').write_bytes(whole[:-20] + bytes(20))
        host = self.start(
            ['bay.obcm', 'harbour.obcm', 'cut.obcm', 'spoilt.obcm'], (0.015, 0.02, 0.05)
        )
        host.wait_for_log('obc: .*cut.obcm: truncated')
        host.wait_for_log('obc: .*spoilt.obcm: the file is damaged')
        (self.charts / 'harbour.obcm').unlink()
        os.truncate(self.charts / 'bay.obcm', 100)
        host.command('jump 0.022 0.029 0.4', 'zoom 1.25', 'pan 50 0')
        host.wait_for_log('obc: .*bay.obcm: ')
        self.shoot('damaged')
        self.assertEqual(host.quit(), 0)

    def test_it_can_be_disabled_and_quit_during_a_build(self):
        host = self.start(['both.obcm'])
        host.command('zoom 0.3', 'enable 0', 'pan 9 9', 'enable 1', 'jump 0.022 0.029 0.4')
        self.assert_like_obc_render('enabled-again')
        host.command('zoom 2', 'zoom 2')
        self.assertEqual(host.quit(), 0)

    def test_an_unknown_host_is_declined(self):
        plugin = WORK / 'libobc_pi.so'
        # The plugin then asks for a table of another size.
        plugin.write_bytes(
            Path(PLUGINS[0])
            .read_bytes()
            .replace(b'\0_ZTV18opencpn_plugin_117\0', b'\0_ZTV18opencpn_plugin_118\0')
        )
        host = self.start(['bay.obcm'], plugins=[plugin])
        host.wait_for_log('obc: this OpenCPN.* not one that we know')
        self.assertEqual(host.quit(), 0)

    def test_500_moves_leave_no_blank_frame_no_error_and_no_growth(self):
        files, (lat, lon) = ['bay.obcm', 'harbour.obcm'], (0.015, 0.02)
        if DATA.exists():
            files, (lat, lon) = ['US4MD81M.obcm', 'US5MD1MC.obcm'], (38.96, -76.44)
            for file in files:
                run('obcm-build', '-q', DATA / 'enc' / Path(file).stem, '-o', file)
        host = self.start(files, (lat, lon, 0.8))
        host.settled_picture()
        dice = random.Random(1)
        moves = []
        while len(moves) < 100:
            x, y, factor = dice.randint(-400, 400), dice.randint(-300, 300), dice.uniform(0.7, 3)
            moves += [
                f'pan {x} {y}',
                f'zoom {factor}',
                f'turn {dice.choice([0, dice.uniform(0, 360)])}',
                f'zoom {1 / factor}',
                f'jump {lat} {lon} 0.8',
            ]
        first = len(host.frames())
        memory_mb = []
        for _ in range(5):
            host.command(*moves)
            memory_mb.append(host.memory_mb())
        self.shoot('after-500')
        frames = host.frames()[first:]
        self.assertGreaterEqual(len(frames), 400)
        self.assertEqual({frame.gl_error for frame in frames}, {0})
        # These are OpenCPN's colours for no data, and for the land and sea of its world map.
        blanks = [bytes.fromhex(color) for color in ('A3B4B7', 'A9AE50', 'A9C2EF')]
        for frame in frames:
            self.assertLess(
                sum(
                    any(is_near(bytes.fromhex(color), blank) for blank in blanks)
                    for color in frame.colors
                ),
                4,
                frame,
            )
        self.assertLess(memory_mb[-1] - memory_mb[1], 10, memory_mb)
