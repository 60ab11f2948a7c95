"""Parquet, through the optional pyarrow."""

from collections.abc import Iterator
from typing import IO, Any

from ...errors import LexbootError
from ..table_writer import import_pyarrow
from .rows import Row, json_value

_BATCH_ROWS = 2048


def parquet_rows(file: IO[bytes], name: str) -> Iterator[Row]:
    """Yield the rows of an open Parquet `file`, which messages call `name`."""
    pyarrow = import_pyarrow(f"{name} is a Parquet file, which")

    def in_microseconds(field: Any) -> Any:
        """Python's datetime has no nanoseconds."""
        if pyarrow.types.is_timestamp(field.type) and field.type.unit == "ns":
            return field.with_type(pyarrow.timestamp("us", field.type.tz))
        return field

    number = 0
    try:
        table = pyarrow.parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        schema = pyarrow.schema(map(in_microseconds, table.schema_arrow))
        for batch in table.iter_batches(_BATCH_ROWS, use_threads=False):
            for fields in batch.cast(schema, safe=False).to_pylist():
                number += 1
                yield Row(f"{name}, row {number}", json_value(fields))
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        reason = " ".join(str(error).split())
        raise LexbootError(f"{name} cannot be read as Parquet ({reason}). Copy or save it again.") from error
