"""The files that go with a scenario's words: attachments, and briefs that are kept in Word."""

from base64 import b64encode
from collections.abc import Callable, Iterator

from domain.attachments import MAX_FILE_BYTES, Attachment
from domain.errors import Malformed, NotFound, validating
from domain.values import MAX_TEXT
from scenarios.formats.files import File
from scenarios.formats.nodes import Finding, Node

Opener = Callable[[Node], File]


def attachments_of(scenario: Node) -> Iterator[Node]:
    for holder in (scenario, *scenario["seats"].items, *scenario["injects"].items):
        if (listed := holder["attachments"]).text:
            listed.value, listed.written = [listed.like(listed.text)], ""
        yield from listed.items


def attach(name: Node, file: File, contents: dict[str, str]) -> None:
    """The name becomes an `Attachment`, and its bytes go into `contents`."""
    if not 0 < len(file.data) <= MAX_FILE_BYTES:
        raise Malformed(f"An attachment can't be empty, or over {MAX_FILE_BYTES // 10**6} MB.")
    with validating():
        attachment = Attachment.of(name.text.replace("\\", "/").rpartition("/")[2], file.data)
    contents[attachment.sha256] = b64encode(file.data).decode()
    name.value, name.written = name.like(attachment.as_data()).value, ""


def texts_in_files(scenario: Node) -> Iterator[Node]:
    briefs = (seat["brief"] for seat in scenario["seats"].items)
    for text in (scenario["briefing"], scenario["umpire_notes"], *briefs):
        if text.text.lower().endswith((".docx", ".md")) and "\n" not in text.text:
            yield text


def read_text_from_its_file(name: Node, opened: Opener) -> Iterator[Finding]:
    """Gives its doubts."""
    try:
        file = opened(name)
    except (NotFound, Malformed) as missing:
        if " " not in name.text:
            raise
        yield name.finding(f"This is taken as the text itself. {missing}")
        return
    if name.text.lower().endswith(".md"):
        text, has_pictures = file.text().strip(), False
    else:
        from scenarios.formats.word_text import read_word  # It is slow to import.

        text, has_pictures = read_word(file)
    advice = "Put the file under 'attachments'"
    if len(text) > MAX_TEXT:
        raise Malformed(f"A brief has at most {MAX_TEXT:,} characters. {advice}, or shorten it.")
    if has_pictures:
        yield name.finding(
            f"Its pictures are left out of the text. {advice} too, or take them out."
        )
    name.value = text
