"""How the language spells names. bindgen escapes keywords and resolves collisions."""

from bindgen.backend import Rules, snake

KEYWORDS = frozenset({"function", "import", "in", "module"})

FUNCTIONS = Rules(snake, KEYWORDS)
# Reserve the names that the body of a wrapper needs for itself.
PARAMETERS = Rules(snake, KEYWORDS, reserved=frozenset({"context"}))
