package ${package}

import _ "${path}" // registers the behaviour and gradients of the ops
