"""A study's texts and their codings as a REFI-QDA project, for NVivo, ATLAS.ti and the like."""

import io
from typing import Any
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile

from projections.documents.office import fit_for_xml
from projections.studies.cases import Case, Evidence

_NAMESPACE = "urn:QDA-XML:project:1.0"
_VARIABLES = ("treatment", "game", "origin", "played_by")


def as_qdpx(evidence: Evidence) -> bytes:
    """Each play is one source and one case. Each coder is a user, and so is what they agreed."""
    project, file = _Project(evidence), io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("project.qde", tostring(project.root, "utf-8", xml_declaration=True))
        for name, text in project.texts.items():
            archive.writestr(f"sources/{name}", text)
    return file.getvalue()


class _Project:
    """The schema fixes the order of the sections, and allows none to be empty."""

    def __init__(self, evidence: Evidence) -> None:
        self._ledger, cases = evidence
        self.texts: dict[str, str] = {}
        plan, marking = self._ledger.plan, self._ledger.scenario.markings
        self.root = Element(
            "Project", xmlns=_NAMESPACE, name=fit_for_xml(plan.name), origin="whitecell"
        )
        if coders := sorted({c for case in cases for each in case.codings.values() for c in each}):
            users = _add(self.root, "Users")
            for coder in coders:
                _add(users, "User", guid=self._guid("coder", coder), name=coder)
        if plan.codebook:
            codes = _add(_add(self.root, "CodeBook"), "Codes")
            for code in plan.codebook:
                guid = self._guid("code", code.id)
                added = _add(codes, "Code", guid=guid, name=code.name, isCodable="true")
                _add(added, "Description", code.definition)
        variables = _add(self.root, "Variables")
        for name in _VARIABLES:
            _add(variables, "Variable", guid=self._guid(name), name=name, typeOfVariable="Text")
        if cases:
            listed, sources = _add(self.root, "Cases"), _add(self.root, "Sources")
            for case in cases:
                self._add_case(listed, case)
                self._add_source(sources, case)
        _add(self.root, "Description", "\n".join(filter(None, (marking, *plan.questions))))

    def _guid(self, *names: object) -> str:
        """The same in every export, so that a later one can be merged with an earlier."""
        return str(uuid5(NAMESPACE_URL, "/".join(map(str, (self._ledger.study, *names)))))

    def _add_case(self, cases: Element, case: Case) -> None:
        play = case.play
        added = _add(cases, "Case", guid=self._guid("case", play.game), name=play.name)
        values = play.treatment, play.game, play.origin, case.played_by(self._ledger.plan)
        for name, value in zip(_VARIABLES, values, strict=True):
            holder = _add(added, "VariableValue")
            _add(holder, "VariableRef", targetGUID=self._guid(name))
            _add(holder, "TextValue", value)
        _add(added, "SourceRef", targetGUID=self._guid(play.game))

    def _add_source(self, sources: Element, case: Case) -> None:
        guid = self._guid(case.play.game)
        path = f"internal://{guid}.txt"
        source = _add(sources, "TextSource", guid=guid, name=case.play.name, plainTextPath=path)
        whole = io.StringIO()
        whole.write(f"{self._ledger.scenario.markings}\n\n".lstrip())
        for text in case.texts:
            whole.write(f"Turn {text.turn}, event {text.event}: {text.kind} of {text.seat}\n")
            for coder, coding in case.codings.get(text.event, {}).items():
                by = {"creatingUser": self._guid("coder", coder), "creationDateTime": coding.time}
                for place, tag in enumerate(each.within(text.text) for each in coding.tags):
                    names, at = (case.play.game, text.event, coder, place), whole.tell()
                    start, end = at + (tag.start or 0), at + (tag.end or len(text.text))
                    where = {"guid": self._guid(*names), "startPosition": start, "endPosition": end}
                    passage = _add(source, "PlainTextSelection", **where, **by)
                    coded = _add(passage, "Coding", guid=self._guid(*names, "coding"), **by)
                    _add(coded, "CodeRef", targetGUID=self._guid("code", tag.code))
            whole.write(f"{text.text}\n\n")
        self.texts[f"{guid}.txt"] = whole.getvalue()


def _add(parent: Element, tag: str, text: str | None = None, /, **attributes: Any) -> Element:
    added = SubElement(parent, tag, {k: fit_for_xml(str(each)) for k, each in attributes.items()})
    added.text = text and fit_for_xml(text)
    return added
