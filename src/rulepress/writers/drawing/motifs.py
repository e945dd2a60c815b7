"""The five drawn motifs.

Each motif is drawn around the origin, with its subject about 100 units in radius, and reaches
far enough to fill any page. The book's title seeds it, so no two books get the same picture.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import cos, hypot, pi, radians, sin, tau

from rulepress.writers.drawing.palette import mix
from rulepress.writers.drawing.scene import (
    Scene,
    dots,
    filled,
    path,
    polar,
    ring,
    stroked,
    ticks,
)
from rulepress.writers.drawing.shapes import Point


def _orbits(scene: Scene) -> Iterator[str]:
    """A ringed planet among moons and rubble."""
    random = scene.random
    for size, strength, count in ((0.8, 0.5, 170), (1.5, 0.8, 40)):
        stars = (scene.anywhere() for _ in range(count))
        yield dots(stars, mix(scene.ground, scene.light, strength), size)
    yield '<g transform="rotate(-21)">'

    def half(side: int) -> Iterator[str]:
        """The far or the near half of everything that circles the planet."""
        rings = [(112, 5, 0.5), (121, 9, 0.85), (131, 2, 1), (139, 7, 0.4), (147, 1, 0.9)]
        rings += [(radius, 0, 0.6) for radius in (178, 250, 330, 430, 560)]
        for radius, wide, strength in rings:
            arc = f"M{-radius},0A{radius},{radius} 0 0 {int(side < 0)} {radius},0"
            colour = scene.shade(strength * (0.55 if scene.pale else 1))
            yield stroked([arc], colour, wide or 0.9, 'transform="scale(1 .3)"')
        for size, count in ((0.6, 130), (1.3, 34), (2.6, 8)):
            belt = (polar(random.gauss(208, 9), side * random.uniform(0, pi)) for _ in range(count))
            yield dots(((x, y * 0.3) for x, y in belt), mix(scene.glow, scene.light, 0.45), size)

    yield from half(-1)
    yield f'<clipPath id="globe"><path d="{ring(0, 0, 84)}"/></clipPath><g clip-path="url(#globe)">'
    yield filled([ring(0, 0, 85)], mix(scene.fill(1), scene.light, 0 if scene.pale else 0.55))
    for step, strength in enumerate((1, 0.78, 0.56, 0.37, 0.22, 0.1)):
        shift = 3 + step * 7 + step**2 * 1.1
        yield filled([ring(shift * 0.75, shift * 0.66, 85 + step * 2)], scene.fill(strength))
    belts = (f"M-90,{y}Q0,{y + 34} 90,{y}" for y in range(-92, 70, 7) if random.random() < 0.7)
    yield stroked(belts, scene.ground, 0.7, 'opacity=".35"')
    yield "</g>" + stroked([ring(0, 0, 84)], scene.shade(0.6), 0.5)
    yield from half(1)
    for radius, angle, size in ((178, 2.1, 5), (330, 1.75, 9), (430, 4.95, 3.5)):
        x, y = polar(radius, angle)
        yield filled([ring(x, y * 0.3, size)], scene.glow if scene.pale else scene.light)
        yield filled([ring(x + size * 0.2, y * 0.3 + size * 0.2, size * 0.8)], scene.fill(0.3))
        yield stroked([ring(x, y * 0.3, size + 4)], scene.glow, 0.5, 'stroke-dasharray="2 2"')
    yield "</g>"


def _grid(scene: Scene) -> Iterator[str]:
    """A wireframe wheel on drawing paper, inside a graduated dial."""
    left, top, right, bottom = scene.view
    for gap, strength, pen in ((10, 0.11, 0.3), (50, 0.24, 0.45)):
        xs = range(int(left // gap) * gap, int(right) + gap, gap)
        ys = range(int(top // gap) * gap, int(bottom) + gap, gap)
        lines = [path(((x, top), (x, bottom))) for x in xs]
        lines += [path(((left, y), (right, y))) for y in ys]
        yield stroked(lines, scene.shade(strength), pen)
    yield stroked([ring(0, 0, 132), *ticks(128, 132, 180), *ticks(122, 132, 36)], scene.glow, 0.5)
    yield stroked([ring(0, 0, 139)], scene.glow, 3, 'stroke-dasharray="145.5 72.8"')
    axes = [path(((left, 0), (right, 0))), path(((0, -150), (0, bottom)))]
    yield stroked(axes, scene.shade(0.7), 0.5, 'stroke-dasharray="14 3 2 3"')
    tilt, roll = radians(scene.random.uniform(54, 60)), radians(scene.random.uniform(-34, -22))

    def seen(radius: float, angle: float, lift: float) -> tuple[float, float, float]:
        x, y = polar(radius, angle)
        y, depth = y * cos(tilt) - lift * sin(tilt), y * sin(tilt) + lift * cos(tilt)
        return x * cos(roll) - y * sin(roll), x * sin(roll) + y * cos(roll), depth

    # Each part is an outline (radius and height) turned about the axis.
    tube = [(94 + 15 * cos(tau * at / 8), 15 * sin(tau * at / 8)) for at in range(9)]
    hub = [(2, -92), (2, -52), (11, -44), (11, -16), (20, -9), (20, 9), (11, 16), (11, 44)]
    hub += [(17, 48), (17, 58), (5, 66), (1, 70), (1, 104)]
    panels = []
    for outline, count in ((tube, 36), (hub, 12)):
        for at in range(count):
            a, b = tau * at / count, tau * (at + 1) / count
            for (r0, z0), (r1, z1) in pairwise(outline):
                corners = [seen(r0, a, z0), seen(r0, b, z0), seen(r1, b, z1), seen(r1, a, z1)]
                panels.append((corners, outline is tube and at % 6 == 0))
    for spoke in range(6):
        angle = tau * (spoke + 1 / 12) / 6
        for r in range(20, 80, 12):
            ends = ((r, -2.4), (r, 2.4), (r + 12, 2.4), (r + 12, -2.4))
            panels.append(([seen(reach, angle + side / reach, 0) for reach, side in ends], False))
    line = f'stroke="{mix(scene.ground, scene.light, 0.85)}" stroke-width=".45"'
    for corners, marked in sorted(panels, key=lambda panel: sum(c[2] for c in panel[0])):
        face = path(((x, y) for x, y, _ in corners), closed=True)
        yield filled([face], scene.fill(0.9 if marked else 0.1), line)


def _circuit(scene: Scene) -> Iterator[str]:
    """Traces that fan out from a chip, with slices of the picture slipped sideways."""
    random = scene.random
    traces: list[list[str]] = [[], [], []]
    pads: list[list[str]] = [[], [], []]
    for side in range(4):
        for pin in range(-7, 8):
            lane, turn = pin * 7.0, (pin > 0) - (pin < 0)
            knee, slant = 70 + (7 - abs(pin)) * 3.5, abs(pin) ** 1.5 * 4.4
            end = knee + slant + random.choice((8, 20, 38, 60, 95, 150, 300))
            route = [(60, lane), (knee, lane), (knee + slant, lane + turn * slant)]
            route += [(end, lane + turn * slant), (end + 2.6, lane + turn * slant)]
            angle = side * pi / 2
            route = [
                (x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)) for x, y in route
            ]
            kind = random.choice((0, 0, 1, 1, 1, 2))
            traces[kind].append(path(route[:-1]))
            pads[kind].append(ring(*route[-1], 2.6))
    spots = [(x, y) for x in range(-280, 281, 14) for y in range(-280, 281, 14)]
    yield dots((spot for spot in spots if scene.shows(*spot)), scene.shade(0.3), 1)
    yield '<g id="board">'
    for kind, colour in enumerate((scene.shade(0.4), scene.glow, scene.light)):
        yield stroked(traces[kind] + pads[kind], colour, 1.2)
    pins = (f"M54,{n * 7}h9M-54,{n * 7}h-9M{n * 7},54v9M{n * 7},-54v-9" for n in range(-7, 8))
    yield stroked(pins, scene.light, 3)
    chip = "M-55,-45l10,-10H55V45l-10,10H-55Z"
    yield filled([chip], scene.fill(0.14), f'stroke="{scene.glow}" stroke-width="2"')
    yield stroked(["M-46,-40l6,-6H46V40l-6,6H-46Z"], scene.shade(0.5), 0.6)
    for colour, share in ((scene.shade(0.45), 0.7), (scene.glow, 0.4), (scene.light, 0.1)):
        cells = ((x, y) for x in range(4) for y in range(-4, 4) if random.random() < share)
        mirrored = (
            f"M{c * 9 + 0.8},{y * 9 + 0.8}h7.4v7.4h-7.4Z" for x, y in cells for c in (x, -1 - x)
        )
        yield filled(mirrored, colour)
    yield "</g>"
    for at, (y, tall, slip) in enumerate(((-34, 7, 13), (22, 3, -18), (92, 9, -9))):
        strip = f"M-900,{y}h1800v{tall}h-1800Z"
        yield f'<clipPath id="slip{at}"><path d="{strip}"/></clipPath>'
        yield f'<g clip-path="url(#slip{at})">'
        yield filled([strip], scene.fill(0.2)) + f'<use href="#board" x="{slip}"/></g>'


def _rays(scene: Scene) -> Iterator[str]:
    """A sun, half risen behind rolling hills."""
    count = 28
    for reach, strength in ((1200, 0.12), (205, 0.2), (150, 0.32), (112, 0.48)):
        wedges = (
            path(
                ((0, 0), *(polar(reach, tau * (at + part) / count) for part in (-0.25, 0, 0.25))),
                True,
            )
            for at in range(count)
        )
        yield filled(wedges, scene.fill(strength))
    yield filled([ring(0, 0, 84)], scene.ground)
    yield stroked([ring(0, 0, 84), *ticks(76, 80, count * 4)], scene.glow, 0.8)
    for radius, whiteness in ((71, 0), (57, 0.2), (43, 0.42), (29, 0.68)):
        colour = (
            scene.fill(1 + whiteness * 2) if scene.pale else mix(scene.glow, scene.light, whiteness)
        )
        yield filled([ring(0, 0, radius)], colour)
    left, _, right, bottom = scene.view
    for at, strength in enumerate((0.55, 0.36, 0.2, 0.09, 0)):
        phase = at * 2.3 + scene.random.uniform(0, 0.8)
        xs = range(int(left) - 6, int(right) + 12, 4)
        crest = [
            (x, 48 + at * 21 + 11 * sin(x / 52 + phase) + 4 * sin(x / 23 + 2 * phase)) for x in xs
        ]
        hill = path([*crest, (right + 12, bottom + 200), (left - 6, bottom + 200)], True)
        yield filled(
            [hill],
            scene.fill(strength),
            f'stroke="{scene.shade(0.8 - at * 0.1)}" stroke-width=".6"',
        )


def _contours(scene: Scene) -> Iterator[str]:
    """The map of a mountain: circles, bent by slow waves so that they never cross."""
    random = scene.random
    waves = [
        (polar(1, random.uniform(0, tau)), length, random.uniform(0, tau))
        for length in (80, 62, 47, 33, 24, 17, 12, 8.5)
    ]

    def bent(x: float, y: float) -> Point:
        for (dx, dy), length, phase in waves:
            push = length * 0.24 * (sin((x * dx + y * dy) / length + phase) - sin(phase))
            x, y = x - dy * push, y + dx * push
        return x, y

    left, top, right, bottom = scene.view
    farthest = hypot(max(-left, right), max(-top, bottom)) + 40
    radii = [r for at in range(1, 60) if (r := at * 5.2 + at**2 * 0.1) < farthest]
    for at, radius in reversed(list(enumerate(radii))):
        steps = int((36 + min(radius, 220) * 1.1) * (1 if bottom - top > 400 else 0.6))
        line = path((bent(*polar(radius, tau * step / steps)) for step in range(steps)), True)
        height = max(0.0, 1 - at / 22)
        colour = scene.shade(0.95 if at % 5 == 4 else 0.42 + 0.58 * height)
        pen = f'stroke="{colour}" stroke-width="{1.0 if at % 5 == 4 else 0.4}"'
        yield filled([line], scene.fill(0.8 * height**2.2) if height else "none", pen)
    yield filled([path(((0, -3), (3, 2.2), (-3, 2.2)), True)], scene.light)


MOTIFS: dict[str, Callable[[Scene], Iterator[str]]] = {
    "orbits": _orbits,
    "grid": _grid,
    "circuit": _circuit,
    "rays": _rays,
    "contours": _contours,
}
