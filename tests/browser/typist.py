"""Enters any answer into a prompt's form, by its controls, as a person would."""

from domain.board import Board
from tests.browser.screens import tap_or_click


class Typist:
    """`kinds` collects the kinds of field that have been filled in."""

    def __init__(self, game):
        self.board = Board.model_validate(game.get("umpire", "/scenario")["map"])
        self.kinds = set()

    def answer(self, card, schema, value):
        self._sheet, self._is_sent = card.locator("form"), False
        self._sheet.wait_for()
        self._fill(self._sheet.locator("> :first-child"), schema, value)
        if not self._is_sent:
            # An answer with nothing in it has a button of its own.
            empty = self._sheet.locator(".for-empty:not([hidden])")
            tap_or_click(empty if empty.count() else self._sheet.locator("> .buttons > .primary"))

    def _fill(self, node, schema, value):
        self.kinds.add(kind := schema["x-kind"])
        getattr(self, f"_{kind.replace('-', '_')}")(node, schema, value)

    def _send_with(self, where, label):
        tap_or_click(where.locator("button", has_text=label).first)
        self._is_sent = True

    def _text(self, node, schema, value):
        node.locator("input, textarea").fill(str(value))

    _number = _text

    def _scale(self, node, schema, value):
        tap_or_click(node.get_by_role("radio", name=schema["x-labels"][str(value)], exact=True))

    def _forecast(self, node, schema, value):
        node.get_by_role("spinbutton").fill(str(value))

    def _spot(self, node, schema, value):
        node.locator("input").fill(self._measured(value))

    def _measured(self, place):
        """A point is typed in degrees, or in the map's own unit."""
        if not place.replace(",", "").isdigit():
            return place
        point = tuple(map(int, place.split(",")))
        if self.board.globe:
            return self.board.position(point).written(to_the_second=True)
        return ", ".join(str(along / self.board.scale) for along in point)

    def _confirm(self, node, schema, value):
        self._send_with(self._sheet, schema["title"])

    def _flag(self, node, schema, value):
        if node.locator("button").count():
            self._send_with(node, "Yes" if value else "No")
        elif node.locator("input").is_checked() != value:
            tap_or_click(node.locator("input"))

    def _choice(self, node, schema, value):
        if node.locator("select").count():
            node.locator("select").select_option(value)
        elif node.locator("input").count():
            tap_or_click(node.locator(f'input[value="{value}"]'))
        else:
            tap_or_click(node.locator("button").nth(schema["enum"].index(value)))
            self._is_sent = True

    _piece = _place = _choice

    def _move(self, node, schema, value):
        for piece in value["pieces"]:
            node.get_by_label("Piece").select_option(piece)
        node.get_by_label("To", exact=True).select_option(value["to"])

    def _maybe(self, node, schema, value):
        offered, decline, *otherwise = schema["anyOf"]
        if value == decline.get("const"):
            self._send_with(self._sheet.locator("> .buttons"), decline["title"])
        else:
            usual = node.locator("> fieldset:first-of-type > *") if otherwise else node
            self._fill(usual, offered, value)

    def _members(self, node, schema, value):
        if not isinstance(value, dict):
            value = {schema["required"][0]: value}
        given = (name for name in value if value[name] not in (None, [], ""))
        # A choice may send the whole form, so what is required comes last.
        for name in sorted(given, key=lambda name: name in schema.get("required", ())):
            member, inner = node.locator(f'> [data-member="{name}"]'), schema["properties"][name]
            if member.is_hidden():
                title = inner.get("title") or inner["anyOf"][0]["title"]
                tap_or_click(node.locator("> .drawer").get_by_text(f"+ {title}", exact=True))
            self._fill(member, inner, value[name])

    _form = _allocation = _members

    def _list(self, node, schema, value):
        item, value = schema["items"], value if isinstance(value, list) else [value]
        if item["x-kind"] == "text":
            node.locator("textarea").fill("\n".join(value))
            return
        if schema.get("x-summarised") and value == schema["default"]:
            return
        for index, each in enumerate(value):
            if node.locator("> .options").count():
                tap_or_click(node.locator("input").nth(item["enum"].index(each)))
            elif schema.get("x-route"):
                self._next_leg(node, item, each)
            elif node.locator("> select").count():
                node.locator("> select").select_option(each)
            else:
                rows = node.locator("> .items > *")
                if rows.count() <= index:
                    tap_or_click(node.locator("> button"))
                self._fill(rows.nth(index).locator("> :first-child"), item, each)

    def _next_leg(self, node, schema, place):
        if place in schema["x-labels"]:
            node.locator("select").select_option(place)
        else:
            node.locator("input").fill(self._measured(place))
            node.locator("input").press("Enter")

    def _one_of(self, node, schema, value):
        [(key, details)] = value.items() if isinstance(value, dict) else [(value, None)]
        kind = next(k for k in schema["oneOf"] if key in (k.get("const"), *k.get("required", ())))
        picker = node.locator("> .field")
        if not picker.locator(f'[value="{key}"]').count():
            self._send_with(self._sheet.locator("> .buttons"), kind["title"])
            return
        self._choice(picker, {}, key)
        if details is not None:
            self._fill(node.locator("> div > *"), kind["properties"][key], details)


def essence(value):
    """An answer without whatever is empty, which a form may or may not send."""
    if isinstance(value, list):
        return [essence(each) for each in value]
    if isinstance(value, dict):
        filled = {key: essence(each) for key, each in value.items() if essence(each)}
        is_shorthand = list(filled) in (["track"], ["piece"])  # As a bot may write it.
        return filled.popitem()[1] if is_shorthand else filled
    return value
