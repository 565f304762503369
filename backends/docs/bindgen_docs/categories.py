"""The words for the categories of TensorFlow's ops. Any other category shows as it is written."""

OTHER = "other"

#: In the order of the front page.
CATEGORIES = {
    "math": ("Math", "Arithmetic, comparisons, reductions and special functions"),
    "array": ("Arrays", "Shaping, slicing, joining, gathering and scattering"),
    "linalg": ("Linear algebra", "Matrix products, solvers and decompositions"),
    "nn": ("Neural networks", "Convolutions, pooling, activations and losses"),
    "image": ("Images", "File formats, resizing, colours and bounding boxes"),
    "signal": ("Signals", "Fourier transforms and audio"),
    "strings": ("Strings", "Splitting, joining, patterns, hashes and Unicode"),
    "random": ("Random numbers", "Distributions, shuffles and generators"),
    "variables": ("Variables", "Values that change in place"),
    "training": ("Training", "Optimizer steps and gradient accumulators"),
    "control": ("Control flow", "Branches, loops and function calls"),
    "data": ("Datasets", "Input pipelines and their iterators"),
    "parsing": ("Parsing", "CSV, tf.Example and other protobuf messages"),
    "io": ("Files", "Reading, writing and checkpoints"),
    "sparse": ("Sparse tensors", "Tensors that store only some entries"),
    "ragged": ("Ragged tensors", "Rows that differ in length"),
    "lookup": ("Lookup tables", "Maps from keys to values"),
    "lists": ("Lists and maps", "Containers of tensors"),
    "queues": ("Queues", "Passing tensors between threads"),
    "quantization": ("Quantization", "Computing with small integers in place of floats"),
    "summary": ("Summaries", "Logs for TensorBoard"),
    "debugging": ("Debugging", "Assertions, checks and printing"),
    "distributed": ("Distribution", "Collectives, DTensor and remote calls"),
    "trees": ("Boosted trees", "Growing and applying ensembles of trees"),
    "xla": ("XLA", "Ops of TensorFlow's compiler"),
    "tpu": ("TPU", "Set-up, feeding and embeddings on TPUs"),
    "risc": ("RISC", "An experimental reduced op set"),
    OTHER: ("Other ops", "Ops that have no category"),
}


def category_file(name: str, suffix: str) -> str:
    return f"category-{name}{suffix}"
