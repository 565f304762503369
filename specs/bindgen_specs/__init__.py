"""Facts about TensorFlow that ship with bindgen. See NOTICE for their source."""

from pathlib import Path

ROOT = Path(__file__).parent
SNAPSHOT = ROOT / "ops.binpb"
OVERLAY = ROOT / "overlay.yaml"
FACTS = ROOT / "facts"
C_API = ROOT / "c"
