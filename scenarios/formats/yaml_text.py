"""YAML as its author meant it.

Only `true`, `false`, `null` and whole numbers are not text: `NO`, `0101` and `1:1` are. The tree is
built from the parser's events, so that a limit is met before the work is done.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import yaml

from domain.errors import Malformed, shortened
from domain.values import MAX_DEPTH
from scenarios.formats.nodes import Node

MAX_VALUES = 1_000_000

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_INTEGER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,14})")
_CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}
_BARE_COLOUR = re.compile(r"[ \t]+(#[0-9a-fA-F]{6})(?=\s|$)")
_STANDARD_TAG = re.compile(r"tag:yaml.org,2002:(str|int|bool|null|seq|map)")
_HINTS = {
    r"^ *\t": "Indent with spaces, not tabs.",
    r": [^\"'{\[].*:( |$)": "Put quotes round text that holds a colon.",
    r"\"[^\"]*\\": "Inside double quotes, write a backslash twice. A path can use '/'.",
    r"[:-] +[@`%*&'\"]": "Put quotes round the whole of any text that starts with a symbol.",
}


class _Anchored(NamedTuple):
    node: Node
    values: int
    depth: int


def parse_yaml(text: str, name: str) -> Node:
    # Text pasted from a web page has no-break spaces, and from a chat, a code fence.
    text = unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")
    text = "\n".join(line.rstrip(" \t\r") for line in text.split("\n"))
    text = re.sub(r"(?m)^```\w*$", "", text)
    try:
        return _Builder(text, name).document()
    except yaml.MarkedYAMLError as error:
        marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
        lines = [*text.splitlines(), "", ""]
        near = "\n".join(lines[mark.line][:500] for mark in marks if mark.line < len(lines))
        hints = (hint for sign, hint in _HINTS.items() if re.search(sign, near, re.MULTILINE))
        hint = next(hints, "Check the indents, brackets and quotes here and just above.")
        here = Node(None, name, marks[0].line + 1 if marks else 1)
        raise here.refusal(f"This is not valid YAML ({error.problem}). {hint}") from None
    except yaml.YAMLError:
        raise Malformed(f"{name} holds a control character, so it is not YAML.") from None


class _Builder:
    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text, name
        self._events: Iterator[Any] = yaml.parse(text, _PARSER)
        self._anchors: dict[str, _Anchored] = {}
        self._values = 0
        self._deepest = 0

    def document(self) -> Node:
        documents = (
            self._node(next(self._events), 0)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        )
        filled = (root for root in documents if root.value is not None)
        root = next(filled, None)
        if root is None:
            raise Malformed(f"{self._name} is empty.")
        if second := next(filled, None):
            raise second.refusal("A second document starts here. Remove the '---' above it.")
        return root.copy() if self._anchors else root

    def _node(self, event: Any, depth: int) -> Node:
        node = Node(None, self._name, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", node, depth)
        if event.tag and not _STANDARD_TAG.fullmatch(event.tag):
            raise node.refusal("Tags are not read. Put quotes round text that starts with '!'.")
        values_before, deepest_before, self._deepest = self._values, self._deepest, depth
        self._count(1, depth)
        if isinstance(event, yaml.ScalarEvent):
            self._scalar(event, node)
        elif isinstance(event, yaml.SequenceStartEvent):
            node.value = [self._node(each, depth + 1) for each in self._until_the_end()]
        else:
            node.value = self._members(depth + 1)
        if event.anchor:
            values = self._values - values_before
            self._anchors[event.anchor] = _Anchored(node, values, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _alias(self, anchor: str, here: Node, depth: int) -> Node:
        if anchor not in self._anchors:
            raise here.refusal(
                f"No finished anchor '&{shortened(anchor)}' comes before this. "
                "Put quotes round text that starts with '*'."
            )
        anchored = self._anchors[anchor]
        self._count(anchored.values, depth + anchored.depth)
        return replace(anchored.node, line=here.line)

    def _scalar(self, event: Any, node: Node) -> None:
        text: str = event.value
        self._count(len(text) // 100, 0)
        if event.style or (event.tag or "").endswith(":str"):
            node.value = text
        elif _INTEGER.fullmatch(text):
            node.value, node.written = int(text), text
        elif not text and (colour := _BARE_COLOUR.match(self._text, event.end_mark.index)):
            node.value = colour[1]  # To YAML, `colour: #2456a6` has only a comment.
        else:
            node.value, node.written = _CONSTANTS.get(text.lower(), text), text

    def _members(self, depth: int) -> dict[str, Node]:
        members: dict[str, Node] = {}
        for event in self._until_the_end():
            key = self._node(event, depth)
            if isinstance(key.value, dict | list):
                raise key.refusal("A key must be plain text.")
            if key.text in members:
                first = members[key.text].line
                raise key.refusal(
                    f"The key '{shortened(key.text)}' is given twice. The first is on line {first}."
                )
            members[key.text] = self._node(next(self._events), depth)
            members[key.text].line = key.line
        if merged := members.pop("<<", None):
            for defaults in merged.items or [merged]:
                if not isinstance(defaults.value, dict):
                    raise merged.refusal("Only a mapping can be merged.")
                members = defaults.members | members
        return members

    def _until_the_end(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _count(self, values: int, depth: int) -> None:
        self._values += values
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise Malformed(f"{self._name} nests more than {MAX_DEPTH} deep.")
        if self._values > MAX_VALUES:
            raise Malformed(
                f"{self._name} holds more than {MAX_VALUES:,} values, counting its aliases."
            )
