"""Scores a corpus on Spark: each partition is tallied where it lies, and the partial results are added up.

    pip install pyspark
    spark-submit examples/python/spark.py answers.jsonl

Every executor needs Assay in its Python environment.
"""

import sys
from collections.abc import Iterable

import assay
from pyspark.sql import DataFrame, Row, SparkSession


def score(frame: DataFrame, scorer: assay.Scorer) -> assay.Report:
    def tally(rows: Iterable[Row]) -> list[assay.Partial]:
        return [scorer.tally(rows)]

    # collect keeps the partitions in order, so that intervals and row numbers are those of a single run.
    first, *others = frame.rdd.mapPartitions(tally).collect()
    return scorer.report(sum(others, first))


if __name__ == "__main__":
    with SparkSession.builder.appName("assay").getOrCreate() as spark:
        # Spark gives each task one core.
        print(score(spark.read.json(sys.argv[1]), assay.Scorer("bleu,chrf,rougeL", ci=True, threads=1)).to_json())
