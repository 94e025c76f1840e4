"""Small files of each format, written by other libraries than those that read them where there is one."""

import io
import tarfile
import zipfile
from pathlib import Path

import docx
import openpyxl
from odf import opendocument, table, text

from core import File

INPUTS = Path(__file__).parents[1] / "inputs"


def typed(content, name="typed.txt", encoding="utf-8"):
    return File(name, content.encode(encoding))


def notes(result):
    return " ".join(result.notes)


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def xlsx(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return File("book.xlsx", saved(workbook))


def ods(rows):
    sheet = table.Table(name="Sheet")
    for row in rows:
        sheet.addElement(cells := table.TableRow())
        for value in row:
            kind = (
                {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
            )
            cells.addElement(cell := table.TableCell(**kind))
            cell.addElement(text.P(text=str(value)))
    document = opendocument.OpenDocumentSpreadsheet()
    document.spreadsheet.addElement(sheet)
    return File("book.ods", saved(document))


def word(paragraphs):
    """Each paragraph in two runs, parted inside a word as Word's editing leaves them."""
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph[:2]).add_run(paragraph[2:]).bold = True
    return File("text.docx", saved(document))


def odt(paragraphs):
    document = opendocument.OpenDocumentText()
    for paragraph in paragraphs:
        document.text.addElement(text.P(text=paragraph))
    return File("text.odt", saved(document))


def pdf(*pages):
    """Each page is a list of lines."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 595 842]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for n, lines in enumerate(pages):
        content = "BT /F 10 Tf 14 TL 50 800 Td " + " ".join(f"({line}) '" for line in lines) + " ET"
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {5 + 2 * n} 0 R/Resources<</Font<</F 3 0 R>>>>>>")
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
    body = "".join(f"{n} 0 obj\n{item}\nendobj\n" for n, item in enumerate(objects, 1))
    return typed(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF", "text.pdf", "cp1252")


def zipped(members, name="files.zip"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, data in members.items():
            archive.writestr(member, data)
    return File(name, file.getvalue())


def tarred(members):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        for member, data in members.items():
            info = tarfile.TarInfo(member)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return File("files.tar.gz", file.getvalue())
