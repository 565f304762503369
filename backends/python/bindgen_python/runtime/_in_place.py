"""The ops whose kernels write to memory that tensors and arrays may share."""

#: The inputs that each op overwrites. A dense table takes them for its buckets.
OVERWRITTEN = {
    **dict.fromkeys(("InplaceAdd", "InplaceSub", "InplaceUpdate"), ("x",)),
    **dict.fromkeys(("LookupTableImport", "LookupTableImportV2"), ("keys", "values")),
}
#: A dense table gives out its buckets, and goes on writing to them.
LENDING_OP = "LookupTableExportV2"


def may_overwrite(serialized_graph: bytes) -> bool:
    return any(op.encode() in serialized_graph for op in OVERWRITTEN)
