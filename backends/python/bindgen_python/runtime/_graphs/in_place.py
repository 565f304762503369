"""The ops whose kernels write to memory that tensors and arrays may share."""

#: The inputs that each op overwrites. A dense table takes them for its buckets.
OVERWRITTEN = {
    **dict.fromkeys(("InplaceAdd", "InplaceSub", "InplaceUpdate"), ("x",)),
    **dict.fromkeys(("LookupTableImport", "LookupTableImportV2"), ("keys", "values")),
}
#: A dense table gives out its buckets, and goes on writing to them.
LENDING_OP = "LookupTableExportV2"


def may_overwrite(serialized_graph: bytes) -> bool:
    """Many models import into other kinds of table, which copy what they are given."""
    return b"Inplace" in serialized_graph or b"DenseHashTable" in serialized_graph
