"""Files in and out: decoding, formats, columns, dates, tables and atomic outputs."""
