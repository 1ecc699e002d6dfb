from datetime import date, datetime
from fractions import Fraction
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED

import pytest
from openpyxl import Workbook

from domain.errors import Malformed
from scenarios.formats.archives import packed, unpacked
from scenarios.formats.cells import Cell, day_first_in
from scenarios.formats.files import File
from scenarios.formats.spreadsheets import read_table

COLUMNS = {"actor": ("side", "team"), "action": ("argument",), "modifier": ("mod",)}
CLEAN = 'actor,action,modifier\nCôte,"Lands, then digs in",+2\nRed,Waits,-1\n'
MEANT = [("Côte", "Lands, then digs in", 2), ("Red", "Waits", -1)]


def table_of(data, **how):
    data = data.encode() if isinstance(data, str) else data
    return read_table(File("log", data), COLUMNS, required=["actor", "action"], **how)


def values(table):
    return [(row["actor"].text, row["action"].text, row["modifier"].whole()) for row in table.rows]


def saved(book):
    book.save(buffer := BytesIO())
    return buffer.getvalue()


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        *(CLEAN.replace("\n", "\r\n").encode(each) for each in ("utf-8-sig", "utf-16", "cp1252")),
        CLEAN.replace("\n", "\r"),
        "actor;action;modifier\nCôte;Lands, then digs in;2,0\nRed;Waits;−1\n;;\n",
        "sep=;\nactor;action;modifier\nCôte;Lands, then digs in;2\nRed;Waits;(1)",
        "actor\taction\tmodifier\nCôte\tLands, then digs in\t2\nRed\tWaits\t'-1".encode("utf-16"),
        "Exercise, day one\nActor: all\n\n" + CLEAN.replace("\nRed", "\n\n  \nRed") + "Total,,1\n",
        ' MOD (1) , Team ,Argument,N\n+ 2, Co\u0302te , "Lands, then\xa0digs in" ,x\n-1,Red,Waits',
        CLEAN.replace("Red", "actor,action,modifier\nRed"),
    ],
)
def test_csv_as_people_save_it_reads_like_a_clean_one(data):
    assert values(table_of(data)) == MEANT


def test_a_workbook_is_searched_for_its_table():
    book = workbook(["Read me first"])
    sheet = book.create_sheet("Log")
    for row in (["Day one"], [], [None, "SIDE", "Action", "Mod"], [None, *MEANT[0]], []):
        sheet.append(row)
    sheet.append([None, " Red ", "Waits", -1.0])
    table = table_of(saved(book))
    assert values(table) == MEANT
    assert table.rows[1]["modifier"].where == "log, sheet 'Log', row 6, Mod"


def test_cells_read_as_the_workbook_shows_them():
    book = workbook(
        ["actor", "action", "hex", "chance", "when", "size"],
        ["Red", "Waits", 101, 0.7, datetime(2024, 3, 1), 1.125],
        [None, "Moves"],
    )
    book.active["C2"].number_format = "0000"
    book.active["D2"].number_format = "0%"
    book.active.merge_cells("A2:A3")
    first, second = table_of(saved(book)).rows
    assert [cell.text for cell in first.others.values()][:3] == ["0101", "70%", "2024-03-01"]
    assert first.others["size"].number() == Fraction(9, 8)
    assert second["actor"].text == "Red"


def test_a_header_can_be_mapped_and_a_sheet_named():
    book = workbook(["Who", "Action", "Actor"], ["Red", "Waits", "A person"])
    book.copy_worksheet(book.active).title = "Day 2"
    with pytest.raises(Malformed, match="sheets 'Sheet' and 'Day 2'"):
        table_of(saved(book))
    table = table_of(saved(book), mapped={"actor": "who"}, sheet="day 2")
    assert (table.rows[0]["actor"].text, table.other_headers) == ("Red", ["Actor"])


def test_a_second_sheet_with_one_more_column_is_not_read_in_place_of_the_first():
    book = workbook(["Actor", "Action"], ["Red", "Waits"])
    book.create_sheet("Day 2").append(["Actor", "Action", "Mod"])
    with pytest.raises(Malformed, match="sheets 'Sheet' and 'Day 2'"):
        table_of(saved(book))


def with_sheet(xml):
    return packed(unpacked(File("", saved(workbook()))) | {"xl/worksheets/sheet1.xml": xml})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "", "empty"),
        (lambda: "who,action\nRed,Waits", "no column headed 'actor' or 'side'.*has: who, action"),
        (lambda: "actor,action,Action\n", "Two columns are headed"),
        (lambda: "actor,action\nRed,Lands, then digs in", "row 2: There are more cells"),
        (lambda: 'actor,action\nRed,"Lands\nBlue,"Waits"\n', "row 2: A quotation mark"),
        (lambda: "actor,action\nRed,#NAME?", "row 2, action: .*error #NAME"),
        (lambda: "actor,action\n" + "a,b\n" * 50_001, "more than 50,000 rows"),
        (lambda: b"x" * 20_000_001, "larger than 20 MB"),
        (lambda: b"\xd0\xcf\x11\xe0 and so on", "old .xls"),
        (lambda: saved(workbook(["actor", "action"], ["Red", "=A2"])), "no saved result"),
        (lambda: saved(workbook(["actor"]))[:900], "damaged"),
        (lambda: packed({"content.xml": b"<a/>"}), "Save it as .xlsx"),
        (lambda: packed({"a": bytes(50_000_001)}, ZIP_DEFLATED), "unpacks to more than 50 MB"),
        (lambda: packed({"a": b"a"}, ZIP_BZIP2), "Deflate"),
        (lambda: packed({str(n): b"" for n in range(2_001)}), "more than 2,000 files"),
        (lambda: with_sheet(b"<c/>" * 3_000_001), "500,000 cells"),
        (lambda: with_sheet(b'<a><row r="999999999"/></a>'), "50,000 rows"),
        (lambda: with_sheet(b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "not a workbook"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make, cause):
    with pytest.raises(Malformed, match=cause):
        table_of(make())


@pytest.mark.parametrize(
    ("reading", "meant", "spellings"),
    [
        (Cell.whole, 2, ["2", "+2", "(+2)", "+ 2", "2.0", "2,00", "２", "2e0"]),
        (Cell.whole, -1200, ["-1200", "−1,200", "(1 200)", "1.200-"]),
        (Cell.number, Fraction(1, 8), ["0.125", "0,125", ".125"]),
        (Cell.percent, 70, ["70%", "70 %", "70", "0.7", "0,70"]),
        (Cell.yes_or_no, True, ["Yes", "TRUE", "x"]),
        (
            Cell.day,
            date(2024, 3, 14),
            ["2024-03-14", "14/03/2024", "3/14/24", "14.03.2024", "14th March 2024", "45365"],
        ),
        (Cell.day, date(2024, 3, 4), ["2024/03/04", "4-Mar-24", "March 4, 2024"]),
    ],
)
def test_a_value_has_many_spellings(reading, meant, spellings):
    assert {reading(Cell(text)) for text in spellings} == {meant}


@pytest.mark.parametrize(
    ("reading", "text", "cause"),
    [
        (Cell.whole, "2.5", "not a whole number"),
        (Cell.whole, "2.000", "thousands or have decimals"),
        (Cell.whole, "2024-03-04", "format the column as text"),
        (Cell.number, "1,200", "thousands or have decimals"),
        (Cell.number, "nan", "not a number"),
        (Cell.percent, "1", "1% or 100%"),
        (Cell.day, "03/04/2024", "day or its month first"),
        (Cell.day, "March 2024", "lacks its day"),
        (Cell.day, "soon", "not a date"),
        (Cell.yes_or_no, "maybe", "neither"),
    ],
)
def test_a_doubtful_value_is_never_guessed(reading, text, cause):
    with pytest.raises(Malformed, match=f"^row 2: .*{cause}"):
        reading(Cell(text, "row 2"))


def test_one_date_settles_the_order_for_its_column():
    column = [Cell("03/04/2024"), Cell("13/04/2024")]
    assert column[0].day(day_first_in(column)) == date(2024, 4, 3)
