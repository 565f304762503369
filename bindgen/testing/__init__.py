"""The conformance kit, which proves a backend against TensorFlow itself.

A backend imports this from its harness module only, so that generating never loads it.
"""

from bindgen.testing.case_files import HARD_API_DEFS, HARD_OPS
from bindgen.testing.harness import (
    ABILITIES,
    STAGES,
    Ability,
    Call,
    Command,
    Harness,
    Program,
    Stage,
)
from bindgen.testing.report import StageReport, Verification
from bindgen.testing.verification import verify

__all__ = [
    "ABILITIES",
    "HARD_API_DEFS",
    "HARD_OPS",
    "STAGES",
    "Ability",
    "Call",
    "Command",
    "Harness",
    "Program",
    "Stage",
    "StageReport",
    "Verification",
    "verify",
]
