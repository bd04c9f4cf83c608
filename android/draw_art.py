"""Draws the icons, the splash and a store's banner: a small board that is one turn from solved.

Lengths are in the units of an adaptive icon. It is 108 wide, a launcher shows the middle 72 at
most, and only a circle 66 across is sure to be seen.
"""

from pathlib import Path

from PIL import Image, ImageDraw

ART = Path(__file__).parent / "art"
LISTING = Path(__file__).parents[1] / "fastlane/metadata/android/en-US/images"
APP_ICON = Path(__file__).parents[1] / "src" / "netapp" / "platform" / "icon.png"

LIGHT = {"paper": "#F6F1E7", "ink": "#1C2230", "screen": "#FFFDF8", "server": "#D2342A"}
DARK = {"paper": "#14171E", "ink": "#ECE7DA", "screen": "#14171E", "server": "#F2594B"}
CLEAR = (0, 0, 0, 0)
MONOCHROME = {"paper": CLEAR, "ink": "#000000", "screen": CLEAR, "server": "#000000"}

SIDE = 108
FINE = 16  # pixels a unit while drawing; scaling down then smooths the edges
PITCH = 17.5  # from one tile's middle to the next
CABLE = 4.6


class Canvas:
    """A transparent square whose origin is its middle."""

    def __init__(self):
        self.image = Image.new("RGBA", (SIDE * FINE, SIDE * FINE))
        self.pen = ImageDraw.Draw(self.image)

    def box(self, x, y, width, height, radius, colour):
        edges = (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        pixels = [round((edge + SIDE / 2) * FINE) for edge in edges]
        self.pen.rounded_rectangle(pixels, round(radius * FINE), fill=colour)

    def cable(self, start, end, colour):
        (x0, y0), (x1, y1) = start, end
        width, height = abs(x1 - x0) + CABLE, abs(y1 - y0) + CABLE
        self.box((x0 + x1) / 2, (y0 + y1) / 2, width, height, CABLE / 2, colour)

    def middle(self, units, pixels):
        margin = (SIDE - units) // 2 * FINE
        far = SIDE * FINE - margin
        cropped = self.image.crop((margin, margin, far, far))
        return cropped.resize((pixels, pixels), Image.Resampling.LANCZOS)


def draw_network(canvas, colours):
    ink, screen = colours["ink"], colours["screen"]
    left, right, top, bottom = -PITCH, PITCH, -PITCH, PITCH
    canvas.cable((left, top), (right, top), ink)
    canvas.cable((0, top), (0, bottom), ink)
    canvas.cable((left, bottom), (0, bottom), ink)
    canvas.cable((0, bottom), (PITCH / 4, bottom), ink)
    for computer in ((left, top), (right, top), (left, bottom)):
        canvas.box(*computer, 13.5, 11.5, 2.8, ink)
        canvas.box(*computer, 8.3, 6.3, 1, screen)

    # The last computer is hollow: its cable points up, one turn away from the rest.
    canvas.box(right, bottom - 6, CABLE + 0.8, 11, 0.6, ink)
    canvas.box(right, bottom, 13.5, 11.5, 2.8, ink)
    canvas.box(right, bottom - 9, CABLE - 1.6, 6.6, 0, colours["paper"])
    canvas.box(right, bottom, 11.1, 9.1, 1.7, colours["paper"])
    canvas.box(right, bottom, 7.7, 5.7, 1, ink)
    canvas.box(right, bottom, 5.7, 3.7, 0.3, colours["paper"])

    canvas.box(0, 0, 17, 19, 3.2, colours["server"])
    for y in (-5, 0, 5):
        canvas.box(-1.7, y, 7.4, 1.8, 0.9, screen)
        canvas.box(4.4, y, 2, 2, 1, screen)
    return canvas


def main():
    draw_network(Canvas(), LIGHT).middle(SIDE, 432).save(ART / "icon-foreground.png")
    Image.new("RGB", (432, 432), LIGHT["paper"]).save(ART / "icon-background.png")
    monochrome = draw_network(Canvas(), MONOCHROME).middle(SIDE, 432)
    monochrome.save(ART.with_name("res") / "mipmap" / "icon_monochrome.png")

    plate = Canvas()
    plate.box(0, 0, 66, 66, 14, LIGHT["paper"])
    draw_network(plate, LIGHT).middle(68, 256).save(APP_ICON)

    splash = Image.new("RGB", (1080, 1080), DARK["paper"])
    mark = draw_network(Canvas(), DARK).middle(SIDE, 760)
    splash.paste(mark, (160, 160), mark)
    splash.save(ART / "splash.jpg", quality=100, subsampling=0)  # Android is told it is a JPEG

    store_icon = Canvas()
    store_icon.box(0, 0, SIDE, SIDE, 0, LIGHT["paper"])
    draw_network(store_icon, LIGHT).middle(72, 512).save(LISTING / "icon.png")
    banner = Image.new("RGB", (1024, 500), DARK["paper"])
    mark = draw_network(Canvas(), DARK).middle(72, 500)
    banner.paste(mark, (262, 0), mark)
    banner.save(LISTING / "featureGraphic.png")


if __name__ == "__main__":
    main()
