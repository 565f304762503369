// Package op adds ops to a graph, beside those of ${runtime}/op.
package op

import base "${runtime}/op"

// Scope is the runtime's own, so one graph can mix the ops of both packages.
type Scope = base.Scope
