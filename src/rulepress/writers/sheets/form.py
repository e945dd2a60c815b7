"""Adding the form fields, and the picture on card backs, to a finished PDF.

WeasyPrint's own fields leave their appearance to the viewer, which loses text that is not Latin.
"""

import io
from collections.abc import Mapping, Sequence

import pikepdf
from pikepdf import Array, Dictionary, Name, Object

from rulepress.writers.sheets.canvas import Field
from rulepress.writers.sheets.measure import Place
from rulepress.writers.sheets.values import type_size

_POINTS = 0.75
_PRINTS = 1 << 2
_RADIO = 1 << 15


def add_form(
    data: bytes,
    fields: Sequence[Field],
    places: Sequence[Place],
    filled: Mapping[Place, float],
    backs: Sequence[Place],
) -> bytes:
    """The last pages are taken out: the picture for any `backs`, then one for each value.

    `filled` gives the height of each value.
    """
    with pikepdf.open(io.BytesIO(data)) as pdf:
        form = _Form(pdf, fields)
        first = len(pdf.pages) - len(filled)
        for at, (place, height) in enumerate(filled.items(), first):
            form.values[place] = form.value_of(pdf.pages[at], place, height)
        if backs:
            first -= 1
            form.stamp(form.value_of(pdf.pages[first], backs[0], backs[0].height), backs)
        del pdf.pages[first:]
        for place in places:
            form.add(place)
        form.finish()
        output = io.BytesIO()
        pdf.save(
            output, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate
        )
    return output.getvalue()


class _Form:
    def __init__(self, pdf: pikepdf.Pdf, fields: Sequence[Field]) -> None:
        self.pdf, self.fields = pdf, fields
        self.pages = list(pdf.pages)
        self.values: dict[Place, Object] = {}
        self._made: dict[int, Object] = {}
        self._widgets: dict[int, list[Object]] = {}
        self._drawings: dict[tuple[str, float, float], Object] = {}

    def value_of(self, page: pikepdf.Page, place: Place, height: float) -> Object:
        """The top left of a page, with its text in the middle of the field's height."""
        top = float(page.mediabox[3]) + (place.height - height) / 2 * _POINTS
        width, bottom = place.width * _POINTS, top - place.height * _POINTS
        content = f"1 0 0 1 0 {-bottom:.3f} cm\n".encode() + page.obj.Contents.read_bytes()
        return self._stream(content, width, top - bottom, page.obj.Resources)

    def stamp(self, picture: Object, places: Sequence[Place]) -> None:
        """Draw one picture under each place."""
        # All pages share their resources, and the picture must not come to hold itself.
        picture.Resources = Dictionary(dict(picture.Resources.items()))
        picture.Resources.XObject = Dictionary(dict(picture.Resources.XObject.items()))
        for place in places:
            page = self.pages[place.page]
            bottom = float(page.mediabox[3]) - (place.y + place.height) * _POINTS
            page.obj.Resources.XObject["/Back"] = picture
            drawing = f"q 1 0 0 1 {place.x * _POINTS:.3f} {bottom:.3f} cm /Back Do Q\n"
            page.contents_add(drawing.encode(), prepend=True)

    def add(self, place: Place) -> None:
        field, page = self.fields[place.field], self.pages[place.page]
        left, top = place.x * _POINTS, float(page.mediabox[3]) - place.y * _POINTS
        width, height = round(place.width * _POINTS, 2), round(place.height * _POINTS, 2)
        corners = [round(number, 2) for number in (left, top - height, left + width, top)]
        widget = self.pdf.make_indirect(
            Dictionary(Type=Name.Annot, Subtype=Name.Widget, F=_PRINTS, P=page.obj, Rect=corners)
        )
        self._widgets.setdefault(place.page, []).append(widget)
        empty = self._drawing("", width, height)
        if field.kind == "text":
            size = type_size(field, place) * _POINTS
            widget.FT, widget.V, widget.Q = Name.Tx, field.value, int(field.centred)
            widget.DA = f"/Helv {size:.1f} Tf 0 g"
            widget.AP = Dictionary(N=self.values.get(place, empty))
            self._name(widget, place)
            return
        choice = field.kind == "choice"
        state = _state(field.options[place.option]) if choice else Name.Yes
        chosen = field.value == field.options[place.option] if choice else bool(field.value)
        mark = self._drawing(field.kind, width, height)
        widget.AP = Dictionary(N=Dictionary({str(state): mark, "/Off": empty}))
        widget.AS = state if chosen else Name.Off
        if not choice:
            widget.FT, widget.V = Name.Btn, widget.AS
            self._name(widget, place)
            return
        if place.field not in self._made:
            group = Dictionary(FT=Name.Btn, Ff=_RADIO, V=Name.Off, Kids=Array())
            self._name(self.pdf.make_indirect(group), place)
        widget.Parent = parent = self._made[place.field]
        parent.Kids.append(widget)
        if chosen:
            parent.V = state

    def finish(self) -> None:
        for at, widgets in self._widgets.items():
            page = self.pages[at].obj
            page.Annots = Array([*page.get("/Annots", Array()).as_list(), *widgets])
        preferences = Dictionary(DisplayDocTitle=True, PrintScaling=Name("/None"))
        self.pdf.Root.ViewerPreferences = preferences
        if self._made:
            font = Dictionary(
                Type=Name.Font,
                Subtype=Name.Type1,
                BaseFont=Name.Helvetica,
                Encoding=Name.WinAnsiEncoding,
            )
            self.pdf.Root.AcroForm = Dictionary(
                Fields=Array(self._made.values()),
                DR=Dictionary(Font=Dictionary(Helv=self.pdf.make_indirect(font))),
                DA="/Helv 10 Tf 0 g",
            )

    def _name(self, entry: Object, place: Place) -> None:
        entry.T, entry.TU = self.fields[place.field].name, str(self.fields[place.field].label)
        self._made[place.field] = entry

    def _drawing(self, kind: str, width: float, height: float) -> Object:
        if (kind, width, height) not in self._drawings:
            content = {"tick": _cross, "choice": _ring}[kind](width, height) if kind else ""
            stream = self._stream(content.encode(), width, height, Dictionary())
            self._drawings[kind, width, height] = stream
        return self._drawings[kind, width, height]

    def _stream(self, content: bytes, width: float, height: float, resources: Object) -> Object:
        box = [0, 0, round(width, 2), round(height, 2)]
        return self.pdf.make_stream(
            content, Type=Name.XObject, Subtype=Name.Form, BBox=box, Resources=resources
        )


def _state(option: str) -> Name:
    """`Off` is what an unmarked field holds."""
    return Name("/" + ("Off_" if option == "Off" else option or "_"))


def _cross(width: float, height: float) -> str:
    x, y, arm = width / 2, height / 2, min(width, height) * 0.27
    left, right, low, high = (f"{number:.2f}" for number in (x - arm, x + arm, y - arm, y + arm))
    strokes = f"{left} {low} m {right} {high} l {left} {high} m {right} {low} l"
    return f"0 G 1 J {arm * 0.42:.2f} w {strokes} S"


def _ring(width: float, height: float) -> str:
    """A heavy frame with one corner filled, which leaves the printed value readable."""
    pen, corner = 1.9, round(min(width, height, 24) * 0.42, 2)
    frame = f"{pen / 2} {pen / 2} {width - pen:.2f} {height - pen:.2f} re S"
    wedge = f"0 {height} m {corner:.2f} {height} l 0 {height - corner:.2f} l f"
    return f"0 G 0 g 1 j {pen} w {frame} {wedge}"
