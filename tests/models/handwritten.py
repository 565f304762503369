"""SavedModels in text form, for tests that need no TensorFlow."""

from bindgen.backend import quote_bytes


def quoted(text):
    return quote_bytes(text.encode())


def port(side, key, dtype="DT_FLOAT", dims=(-1, 2), node="x"):
    sizes = "unknown_rank: true" if dims is None else " ".join(f"dim {{ size: {n} }}" for n in dims)
    info = f'name: "{node}:0" dtype: {dtype} tensor_shape {{ {sizes} }}'
    return f"{side} {{ key: {quoted(key)} value {{ {info} }} }}\n"


def meta_graph(signatures, tags=("serve",)):
    """`signatures` maps each key to the text of its ports."""
    entries = [
        f"signature_def {{ key: {quoted(k)} value {{ {v} }} }}" for k, v in signatures.items()
    ]
    return f"""
        meta_info_def {{ {" ".join(f"tags: {quoted(tag)}" for tag in tags)} }}
        graph_def {{
          node {{ name: "x" op: "Placeholder" }}
          node {{ name: "d" op: "PlaceholderWithDefault" }}
        }}
        {" ".join(entries)}
    """


def write_model(folder, *meta_graphs):
    folder.mkdir(exist_ok=True)
    text = "".join(f"meta_graphs {{ {graph} }}\n" for graph in meta_graphs)
    (folder / "saved_model.pbtxt").write_text(text)
    return folder


def simple(folder, ports):
    return write_model(folder, meta_graph({"serving_default": ports}))
