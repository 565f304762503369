// Package op adds TensorFlow's ops to a graph.
//
// Each function takes a [Scope], which keeps the first error. Build the whole graph, then check the
// error of [Scope.Finalize].
package op

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	tf "tfsdk/tensorflow"
)

// Scope is a place in a graph: a name prefix, a device and control dependencies.
//
// Scopes that derive from each other share one error, after which they add nothing.
// They are not safe for concurrent use.
type Scope struct {
	build     *build
	prefix    string // empty, or ends in a slash
	device    string
	controls  []*tf.Operation
	subScopes *nameCounts // own, or that of the scope that this one derives from
	own       nameCounts
}

// A build is what all the scopes of one root share.
type build struct {
	graph *tf.Graph
	err   error
	nodes nameCounts
}

var (
	errNoScope   = errors.New("the Scope is nil, or is not from NewScope")
	errFinalized = errors.New("the Scope has been finalized and is no longer usable")
)

// NewScope returns the root scope of a new graph.
func NewScope() *Scope { return NewScopeWithGraph(tf.NewGraph()) }

// NewScopeWithGraph returns a root scope that adds to g.
func NewScopeWithGraph(g *tf.Graph) *Scope {
	return &Scope{build: &build{graph: g, err: tf.Load(), nodes: nameCounts{}}, subScopes: new(nameCounts)}
}

// Err returns the first error of this scope and those related to it.
func (s *Scope) Err() error {
	if s == nil || s.build == nil {
		return errNoScope
	}
	return s.build.err
}

// UpdateErr records that adding op failed, unless there is an error already.
func (s *Scope) UpdateErr(op string, err error) {
	if s.Err() == nil && err != nil {
		s.build.err = fmt.Errorf("failed to add operation %q%s: %w", op, callSite(), err)
	}
}

// callSite names the line outside this package that is being run, since errors are read later.
func callSite() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	self, more := frames.Next()
	ownPackage := strings.TrimSuffix(self.Function, "callSite")
	for more {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, ownPackage) {
			return fmt.Sprintf(" at %s:%d", frame.File, frame.Line)
		}
	}
	return ""
}

// Finalize returns the graph or the first error. The scope cannot be used afterwards.
func (s *Scope) Finalize() (*tf.Graph, error) {
	if err := s.Err(); err != nil {
		return nil, err
	}
	s.build.err = errFinalized
	return s.build.graph, nil
}

// AddOperation adds a node under the scope's prefix, or returns nil after an error.
// A node without a name is named after its type: Const, Const_1, Const_2.
func (s *Scope) AddOperation(args tf.OpSpec) *tf.Operation {
	if s.Err() != nil {
		return nil
	}
	if s.device != "" {
		args.Device = s.device
	}
	args.ControlDependencies = append(slices.Clip(args.ControlDependencies), s.controls...)
	op, err := s.add(args)
	s.UpdateErr(args.Type, err)
	return op
}

func (s *Scope) add(args tf.OpSpec) (*tf.Operation, error) {
	graph := s.build.graph
	if args.Name != "" {
		args.Name = s.prefix + args.Name
		return graph.AddOperation(args)
	}
	// A name is nearly always free, so trying it is quicker than asking.
	base := s.prefix + args.Type
	for tried := s.build.nodes[base]; ; tried++ {
		args.Name = numbered(base, tried)
		op, err := graph.AddOperation(args)
		if err == nil || graph.Operation(args.Name) == nil {
			if tried > 0 {
				s.build.nodes[base] = tried + 1
			}
			return op, err
		}
	}
}

// numbered returns base, base_1, base_2 and so on.
func numbered(base string, number int) string {
	if number == 0 {
		return base
	}
	var digits [20]byte
	return base + "_" + string(strconv.AppendInt(digits[:0], int64(number), 10))
}

// A nameCounts holds how many numbered names were tried for each one that was asked for.
type nameCounts map[string]int

// next returns the first numbered name that is free and was not tried before.
func (tried *nameCounts) next(base string, isTaken func(string) bool) string {
	if *tried == nil {
		*tried = nameCounts{}
	}
	for number := (*tried)[base]; ; number++ {
		if name := numbered(base, number); !isTaken(name) {
			(*tried)[base] = number + 1
			return name
		}
	}
}

// has reports whether next has given out name, for itself or as a numbered form of another.
func (tried *nameCounts) has(name string) bool {
	if (*tried)[name] > 0 {
		return true
	}
	split := strings.LastIndexByte(name, '_')
	if split < 0 || split == len(name)-1 || name[split+1] < '1' || name[split+1] > '9' {
		return false
	}
	number, err := strconv.Atoi(name[split+1:])
	return err == nil && (*tried)[name[:split]] > number
}

// derive returns a changed copy of the scope.
func (s *Scope) derive(change func(*Scope)) *Scope {
	if s == nil || s.build == nil {
		return s
	}
	derived := *s
	change(&derived)
	return &derived
}

// SubScope returns a scope whose nodes are named under namespace. A repeated one gets a suffix.
func (s *Scope) SubScope(namespace string) *Scope {
	return s.derive(func(sub *Scope) {
		if name := s.subScopes.next(namespace, s.subScopes.has); name != "" {
			sub.prefix += name + "/"
		}
		sub.own, sub.subScopes = nil, &sub.own
	})
}

// WithControlDependencies returns a scope whose nodes also wait for ops.
func (s *Scope) WithControlDependencies(ops ...*tf.Operation) *Scope {
	return s.derive(func(derived *Scope) { derived.controls = append(slices.Clip(s.controls), ops...) })
}

// WithDevice returns a scope whose nodes run on device. The empty name lifts the restriction.
func (s *Scope) WithDevice(device string) *Scope {
	return s.derive(func(derived *Scope) { derived.device = device })
}
