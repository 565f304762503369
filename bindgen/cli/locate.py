from argparse import Namespace

from bindgen.tensorflow.locate import find_library


def run(flags: Namespace) -> int:
    print(find_library())
    return 0
