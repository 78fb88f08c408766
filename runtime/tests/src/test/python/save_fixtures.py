"""Saves one set of rows as pandas, pyarrow and LibreOffice do, for SavedFilesTest.

Needs pandas, pyarrow, openpyxl and soffice. The files are committed, so the build needs none.
"""

import datetime
import decimal
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

OUT = Path(__file__).resolve().parents[1] / "resources" / "saved"
# The files that test one format alone lie beside that format.
PARQUET, XLSX = (OUT.parents[4] / "formats" / name / "src/test/resources/saved" for name in ["parquet", "xlsx"])

TEXTS = [
    ("The ferry leaves at nine.", ["The ferry departs at nine.", "It sails at 9"]),
    ('She said "stop", twice; then left', ['She said "stop" and left']),
    ("First line.\nSecond line.", ["First line.\nAnother line.", "It's one", "a\tb"]),
    ("Grüße aus Köln – 東京 🙂", ["Grüße aus Bonn – 東京", "non\u00a0breaking"]),
    ("007", ["007", "7"]),
    ("1.10", ["1.10"]),
    ("NA", ["null", "NA", "None"]),
    ("C:\\new\\table <b> & co", ["C:\\new\\table", "both ' and \" here"]),
    ("[1] see the index", ["[1] see the index"]),
]
ROWS = [
    {"id": f"q{i}", "topic": "ab"[i % 2], "prediction": text, "references": references}
    for i, (text, references) in enumerate(TEXTS, 1)
]


def save_with_pandas() -> None:
    frame = pd.DataFrame(ROWS)
    wide = frame.drop(columns="references").join(
        pd.DataFrame(frame["references"].tolist()).rename(columns=lambda i: f"reference_{i + 1}")
    )
    for name, table in [("pandas", frame), ("pandas-wide", wide)]:
        table.to_csv(OUT / f"{name}.csv")
        table.to_excel(OUT / f"{name}.xlsx")
        table.to_json(OUT / f"{name}.json")
        table.to_parquet(OUT / f"{name}.parquet")
    frame.to_csv(OUT / "pandas.tsv", sep="\t", index=False)
    frame.to_csv(OUT / "pandas-utf16.csv", sep=";", encoding="utf-16")
    for orient in ["records", "split", "index", "table"]:
        frame.to_json(OUT / f"pandas-{orient}.json", orient=orient)
    # Lists come back from Parquet as NumPy arrays, which print without commas.
    pd.read_parquet(OUT / "pandas.parquet").to_csv(OUT / "pandas-numpy.csv")
    for codec in ["gzip", "zstd", "lz4", "none"]:
        frame.to_parquet(OUT / f"pandas-{codec}.parquet", compression=codec)
    frame.to_parquet(
        OUT / "pandas-v2.parquet",
        data_page_version="2.0",
        row_group_size=4,
        data_page_size=1,
        write_batch_size=2,
        use_dictionary=False,
        write_page_checksum=True,
        column_encoding={
            "prediction": "DELTA_BYTE_ARRAY",
            "id": "DELTA_LENGTH_BYTE_ARRAY",
        },
    )
    frame.to_parquet(PARQUET / "brotli.parquet", compression="brotli")


def save_parquet_types() -> None:
    columns = {
        "whole": pa.array([17, None]),
        "unsigned": pa.array([2**64 - 1, 0], pa.uint64()),
        "real": pa.array([12345678.0, float("nan")]),
        "single": pa.array([0.1, -2.5], pa.float32()),
        "half": pa.array([-0.5, 3.0], pa.float32()).cast(pa.float16()),
        "flag": [True, False],
        "price": [decimal.Decimal("1.10"), decimal.Decimal("-20.05")],
        "day": [datetime.date(2024, 2, 29), None],
        "moment": [datetime.datetime.fromisoformat("2024-02-29T13:05:00"), None],
        "grades": pa.array([[("d1", 2)], []], pa.map_(pa.string(), pa.int32())),
        "relevant": [{"d1": 1}, {"d2": 3}],
        "nested": [[["a", None], []], None],
        "outputs": [[{"text": "x"}, {"text": "y"}], []],
        "image": [b"\xff\xd8", b"plain"],
    }
    pq.write_table(pa.table(columns), PARQUET / "types.parquet")


def save_parquet_past_the_limits() -> None:
    for name, items in [("values", ["a"] * 1_000_001), ("bytes", ["a" * 20_000] * 1000)]:
        table = pa.table({"prediction": ["a"], "references": [items]})
        path = PARQUET / f"many-{name}.parquet"
        pq.write_table(table, path, compression="zstd", write_statistics=False)


def save_workbook_types() -> None:
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active.append(["Scored on Monday"])
    sheet = book.create_sheet("Results")
    sheet.append(["Predictions"])
    sheet.merge_cells("A1:C1")
    sheet.append([])
    sheet.append(["Topic", "Prediction", "Reference"])
    for value, style in [
        (7, "000"),
        (1.1, "0.00"),
        (0.5, "0%"),
        (1234.5, "#,##0.00"),
        (12345678901, "General"),
        (True, "General"),
        (datetime.date(2024, 2, 29), "dd/mm/yyyy"),
        (datetime.time(13, 5), "h:mm"),
        ("=0.1+0.2", "General"),
        ("=1/0", "General"),
    ]:
        sheet.append([None, value, "x"])
        sheet.cell(sheet.max_row, 2).number_format = style
    sheet["A4"] = "numbers"
    sheet.merge_cells("A4:A8")
    book.save(XLSX / "types.xlsx")


def save_with_libreoffice(source: str, target: str, export: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        profile = f"-env:UserInstallation=file://{folder}/profile"
        command = ["soffice", profile, "--headless", "--convert-to", export]
        subprocess.run([*command, "--outdir", folder, OUT / source], check=True)
        shutil.copy(next(Path(folder).glob("*.*")), OUT / target)


def main() -> None:
    OUT.mkdir(parents=True, exist_ok=True)
    lines = [json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS]
    (OUT / "clean.jsonl").write_text("".join(lines), encoding="utf-8")
    save_with_pandas()
    save_parquet_types()
    save_parquet_past_the_limits()
    save_workbook_types()
    csv = "csv:Text - txt - csv (StarCalc):44,34,76"
    for suffix in ["", "-wide"]:
        source = f"pandas{suffix}.xlsx"
        save_with_libreoffice(source, f"libreoffice{suffix}.csv", csv)
        save_with_libreoffice(source, f"libreoffice{suffix}.xlsx", "xlsx")
    save_with_libreoffice(XLSX / "types.xlsx", XLSX / "types-calculated.xlsx", "xlsx")


if __name__ == "__main__":
    main()
