import csv
import io
import json
import unicodedata
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st

from ventana.core import Problem
from ventana.core.data.files.names import read_names
from ventana.core.data.files.tables import AmbiguousColumn

CLASS = [
    "ana",
    "josé",
    "iñaki",
    "maría del mar",
    "nan",
    "na",
    "null",
    "none",
    "o'neil",
    "st. john",
    "chloé",
    "luis",
]


def read(text, column=None):
    return read_names(text.encode() if isinstance(text, str) else text, column).corpus.lines


def xlsx(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def xls(rows):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Hoja1")
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    book.save(file)
    return file.getvalue()


def delimited(rows, separator, line_end):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def lists(letters):
    word = st.text(letters, min_size=2, max_size=9)
    return st.lists(
        st.lists(word, min_size=1, max_size=2).map(" ".join), min_size=10, max_size=25, unique=True
    )


@st.composite
def tables(draw, names):
    """The names as someone might lay them out."""
    style = draw(st.sampled_from([str, str.upper, str.title, lambda name: f" {name}  "]))
    counted, margin = draw(st.booleans()), [""] * draw(st.integers(0, 2))
    rows = [[style(name), *[7 * i] * counted] for i, name in enumerate(names, 1)]
    for _ in range(draw(st.integers(0, 3))):
        rows.insert(draw(st.integers(0, len(rows))), [])
    if draw(st.booleans()):
        rows.insert(0, [draw(st.sampled_from(["Nombre", "NAME", "Municipio"])), *["N"] * counted])
    if draw(st.booleans()):
        rows[:0] = [["Lista del curso 2026"], []]
    if draw(st.booleans()):
        rows.append(["TOTAL", *[999] * counted])
    return [margin + row for row in rows]


@given(
    st.data(),
    lists("abdeiñóúüçz"),
    st.sampled_from([",", ";", "\t", "|"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_any_delimited_file_reads_back(data, names, separator, line_end, encoding):
    text = delimited(data.draw(tables(names)), separator, line_end)
    assert read(text.encode(encoding)) == names


@given(st.data(), lists("abéñджя字אبक"), st.sampled_from([xlsx, xls]))
def test_any_workbook_reads_back(data, names, write):
    assert read(write(data.draw(tables(names)))) == names


@given(
    lists("abéñджя字אبक한"),
    st.sampled_from(["\n", "\r\n", ",", ", ", "; "]),
    st.sampled_from(["NFC", "NFD"]),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_any_plain_list_in_any_script_reads_back(names, separator, form, encoding):
    assert read(unicodedata.normalize(form, separator.join(names)).encode(encoding)) == names


@given(lists("abéñджя字"), st.booleans())
def test_any_json_array_reads_back(names, escaped):
    objects = [{"id": i, "name": name} for i, name in enumerate(names)]
    for document in (names, objects, {"names": names}, [[name, 1] for name in names]):
        assert read(json.dumps(document, ensure_ascii=escaped, indent=1)) == names


@pytest.mark.parametrize(
    ("file", "count", "among"),
    [
        ("ine_femeninos_original.csv", 27_855, {"na", "nan", "maria carmen"}),
        ("yob2020.txt", 28_613, {"olivia", "zyran"}),
        ("au_femalecy2016top.csv", 2801, {"chloé", "charlotte"}),
        ("ine_17codmun.xlsx", 8107, {"coruña, a"}),
    ],
)
def test_real_files_give_their_counts(shared, file, count, among):
    names = set(read((shared / "names" / file).read_bytes()))
    assert len(names) == count
    assert among <= names
    assert not names & {"total", "nombre", "given name"}


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(CLASS),
        "\n".join(f"{i}. {name}" for i, name in enumerate(CLASS, 1)),
        "\n".join(f"- {name}" for name in CLASS),
        "\n".join(f'"{name}"' for name in CLASS),
        ",\n".join(CLASS),
        "\n".join(["Pueblos de Soria", *CLASS]),
        f"```json\n{json.dumps(CLASS)}\n```\n",
        "Mi clase de 3.º B\n" + ", ".join(CLASS),
        "Nombres: " + ", ".join(CLASS[:-1]) + " y luis.",
        ", ".join(CLASS[:5]) + ",\n" + ", ".join(CLASS[5:]),
        "sep=;\nApellido;Nombre\n" + "\n".join(f"x{i}y;{n}" for i, n in enumerate(CLASS)),
        "\n".join(f"{name};3,5;F" for name in CLASS) + "\nFuente: INE",
    ],
)
def test_lists_as_people_type_them(text):
    assert read(text) == CLASS


@pytest.mark.parametrize(
    "name", ["estrella", "nina", "maría de los ángeles", "ciudad real", "suma"]
)
def test_a_name_that_resembles_a_header_or_a_title_stays_first_and_last(name):
    assert read("\n".join([name, *CLASS[:3], *CLASS[4:], name]))[::12] == [name, name]


def test_names_that_look_like_markup_or_formulas_are_names():
    odd = ["=1+1", "**ana**", "![x](y)", "<b>eva</b>", *CLASS]
    assert read("\n".join(odd)) == odd


def test_what_is_left_out_is_reported_with_its_reason():
    rows = [["Lista de 3.º"], ["Nombre", "Edad"], *([n, 9] for n in CLASS), ["", 4], ["Total", 99]]
    result = read_names(xlsx(rows))
    assert result.column == "Nombre"
    expected = {"title": ["Lista de 3.º"], "header": ["Nombre Edad"], "total": ["Total 99"]}
    assert result.left_out == expected | {"blank": [""]}


def test_two_plausible_columns_are_asked_about():
    text = "Abuela,Hija\n" + "\n".join(f"{a},{b}" for a, b in zip(CLASS, CLASS[::-1], strict=True))
    with pytest.raises(AmbiguousColumn) as asked:
        read(text)
    assert len(asked.value.columns) == 2
    assert read(text, "hija") == CLASS[::-1]


def test_two_sheets_of_names_are_asked_about():
    book = xlsx([["Nombre"], *zip(CLASS)], [["Nombre"], *zip(CLASS[::-1])])
    with pytest.raises(AmbiguousColumn) as asked:
        read(book)
    assert read(book, asked.value.columns[1]) == CLASS[::-1]


def bomb():
    file = io.BytesIO(xlsx([[name] for name in CLASS]))
    with ZipFile(file, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet9.xml", b" " * 150_000_000)
    return file.getvalue()


def far_corner():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD1048576"] = "ana", "eva"
    book.save(file)
    return file.getvalue()


BAD_FILES = {
    "is empty": lambda: b"",
    "file is empty": lambda: b" \n,,\n\n",
    "a picture": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    "a document": lambda: b"%PDF-1.7\n" + "\n".join(CLASS).encode(),
    "3 distinct names": lambda: b"ana\neva\nana\nluis",
    "only headers or numbers": lambda: b"1\n2\n3\n4",
    "mistake on line 2": lambda: b'["ana",\n"eva" "luis"]',
    "damaged": lambda: xlsx([["ana"]])[:300],
    "25 MB": lambda: b"a" * (25 * 2**20 + 1),
    "500,000 rows": lambda: b"ana\n" * 500_001,
    "up to 64": lambda: "\n".join([*CLASS, "a" * 65, *CLASS]).encode(),
    "limit is 5,000": lambda: "\n".join(chr(0x4E00 + i) for i in range(5001)).encode(),
    "too large once unpacked": bomb,
    "too large once": far_corner,
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_names_its_cause(cause):
    with pytest.raises(Problem, match=cause):
        read(BAD_FILES[cause]())


@given(st.binary(max_size=200) | st.text('ab1,;"\t\n\r[]{}: \0', max_size=80).map(str.encode))
def test_no_bytes_raise_anything_but_a_problem(raw):
    try:
        assert len(read(raw)) >= 10
    except Problem as problem:
        assert str(problem)
