package tensorflow

// #include "glue.h"
import "C"

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/resource"
	"tfsdk/tensorflow/internal/wire"
)

// RunContext is Run under a context. When that is done, the ops of the step that wait or loop stop,
// and take nothing from their queues. A step that has had an effect and has nothing left to wait
// for runs to its end, and its results are returned.
func (s *Session) RunContext(ctx context.Context, feeds map[Output]*Tensor, fetches []Output, targets []*Operation) ([]*Tensor, error) {
	if ctx == nil {
		return nil, invalidf("the context is nil")
	}
	return s.withStep(feeds, fetches, targets, func(st *step) ([]*Tensor, error) { return s.runUnder(ctx, st, nil) })
}

// runUnder ends the step. options is a serialized RunOptions, or nil.
func (s *Session) runUnder(ctx context.Context, st *step, options []byte) ([]*Tensor, error) {
	if ctx.Done() == nil {
		return s.run(st, options, nil)
	}
	if ctx.Err() != nil {
		st.recycle()
		return nil, contextError(ctx)
	}
	switch found := s.survey(st); {
	case found.conduct&waits != 0 && !found.isStuck:
		return s.runGated(ctx, st, found)
	case found.conduct&varies != 0:
		return s.run(st, options, nil)
	}
	return s.runOrAbandon(ctx, st, options)
}

// runOrAbandon is for a step that ends by itself, and leaves no trace.
func (s *Session) runOrAbandon(ctx context.Context, st *step, options []byte) ([]*Tensor, error) {
	if deadline, ok := ctx.Deadline(); ok {
		options = wire.AppendVarint(slices.Clip(options), field.RunOptionsTimeoutInMs, max(time.Until(deadline).Milliseconds(), 0)+1)
	}
	var results []*Tensor
	var err error
	done := make(chan struct{})
	s.callers.Add(1)
	go func() {
		defer s.callers.Done()
		defer close(done)
		results, err = s.run(st, options, nil)
	}()
	select {
	case <-done:
		return results, err
	case <-ctx.Done():
		return nil, contextError(ctx)
	}
}

// TensorFlow has no call that cancels one step, but it cancels the waiting ops of a step that fails.
// So a gate adds a node that takes one signal from a queue, and fails if that says to stop. The step
// itself signals once it has nothing left to wait for. If both happen at once, the step fails though
// its ops have run, so it also leaves its results in variables.
type gate struct {
	targets       []*C.TF_Operation // that the step gains
	signal, reset []*C.TF_Operation
	isEnd         C.TF_Output // feeding it makes signal send a marker instead
	taken         C.TF_Output // whether the next signal has isEnd set
	saved         []C.TF_Output
}

// gatePrefix starts the names of the gates' nodes, which the graph does not list or write.
const gatePrefix = "sdk_cancellation/"

// A gatePool holds the gates that no step is using, by the key of the step's survey.
type gatePool struct {
	isUsed atomic.Bool
	mu     sync.Mutex
	idle   map[string][]*gate
}

func withoutGates(graphDef []byte) []byte {
	return rewriter(field.GraphDefNode, func(node []byte) []byte {
		if strings.HasPrefix(string(wire.Find(wire.Parse(node), field.NodeDefName).Data), gatePrefix) {
			return nil
		}
		return node
	})(graphDef)
}

func (g *Graph) takeGate(st *step, found *survey) (*gate, error) {
	pool := &g.gates
	pool.mu.Lock()
	defer pool.mu.Unlock()
	if idle := pool.idle[found.key]; len(idle) > 0 {
		pool.idle[found.key] = idle[:len(idle)-1]
		return idle[len(idle)-1], nil
	}
	if !pool.isUsed.Swap(true) {
		pool.idle = map[string][]*gate{}
	}
	return g.addGate(st, found)
}

func (g *Graph) returnGate(gate *gate, found *survey) {
	g.gates.mu.Lock()
	defer g.gates.mu.Unlock()
	g.gates.idle[found.key] = append(g.gates.idle[found.key], gate)
}

func (g *Graph) addGate(st *step, found *survey) (_ *gate, err error) {
	m, gate := newGraphMachine(g, gatePrefix+resource.NewName()+"/"), new(gate)
	add := func(opType string, after []*C.TF_Operation, attrs map[string]any, inputs ...Input) *Operation {
		spec := OpSpec{Type: opType, Input: inputs, Attrs: attrs}
		for _, c := range after {
			spec.ControlDependencies = append(spec.ControlDependencies, g.operation(c))
		}
		if err == nil {
			var op *Operation
			if op, err = m.add(opType, spec); err == nil {
				return op
			}
		}
		return &Operation{}
	}
	flag := func(value byte) Output {
		literal := TensorLiteral{DataType: Bool, Content: string([]byte{value})}
		return add("Const", nil, map[string]any{"dtype": Bool, "value": literal}).Output(0)
	}
	flags := []DataType{Bool, Bool}
	queue := add("FIFOQueueV2", nil, map[string]any{"component_types": flags, "shared_name": resource.NewName()}).Output(0)
	take := add("QueueDequeueV2", nil, map[string]any{"component_types": flags}, queue)
	waited := found.waiting
	if found.conduct&isControlFlow != 0 {
		waited = found.endpoints // no edge can leave the frame of a loop
	}
	// Unlike other nodes, this one runs after those of a branch that is not taken.
	trigger := add("ControlTrigger", waited, nil)
	isEnd := flag(0)
	gate.signal = []*C.TF_Operation{add("QueueEnqueueV2", nil, nil, queue, OutputList{flag(0), isEnd}).c}
	gate.targets = []*C.TF_Operation{
		add("QueueEnqueueV2", []*C.TF_Operation{trigger.c}, nil, queue, OutputList{flag(1), flag(0)}).c,
		add("Assert", nil, nil, take.Output(0), OutputList{take.Output(0)}).c,
	}
	// The last variable only says that the step has run.
	results, _ := convertAll(st.fetches, func(c C.TF_Output) (Output, error) { return g.output(c), nil })
	for _, result := range append(results, flag(1)) {
		typed := map[string]any{"dtype": result.DataType().withoutRef()}
		variable := add("VarHandleOp", nil, map[string]any{"dtype": typed["dtype"], "shape": Shape{}, "shared_name": resource.NewName()}).Output(0)
		gate.targets = append(gate.targets, add("AssignVariableOp", found.endpoints, nil, variable, result).c)
		gate.saved = append(gate.saved, add("ReadVariableOp", nil, typed, variable).Output(0).c())
		gate.reset = append(gate.reset, add("DestroyResourceOp", nil, nil, variable).c)
	}
	gate.isEnd, gate.taken = isEnd.c(), take.Output(1).c()
	return gate, err
}

// onCaller has a step run on the calling thread, so that it cannot wait for a busy pool.
var onCaller = wire.AppendVarint(nil, field.RunOptionsInterOpThreadPool, -1)

// runAside runs some nodes of a gate, while the caller keeps the session from being freed.
func (s *Session) runAside(feeds map[Output]*Tensor, fetches []C.TF_Output, targets []*C.TF_Operation) ([]*Tensor, error) {
	outputs, _ := convertAll(fetches, func(c C.TF_Output) (Output, error) { return s.graph.output(c), nil })
	st := steps.Get().(*step)
	if err := st.fill(s.graph, feeds, outputs, nil); err != nil {
		st.recycle()
		return nil, err
	}
	st.targets = append(st.targets, targets...)
	return s.run(st, onCaller, nil)
}

func (s *Session) runGated(ctx context.Context, st *step, found *survey) ([]*Tensor, error) {
	gate, err := s.graph.takeGate(st, found)
	if err != nil {
		st.recycle()
		return nil, err
	}
	signalled := make(chan struct{})
	unwatch := context.AfterFunc(ctx, func() {
		defer close(signalled)
		s.runAside(nil, nil, gate.signal) // this fails only if Close has cancelled the step already
	})
	st.targets = append(st.targets, gate.targets...)
	results, err := s.run(st, nil, nil)
	isClean := unwatch()
	if !isClean {
		if <-signalled; err != nil {
			if results, err = s.runAside(nil, gate.saved, nil); err != nil {
				err = contextError(ctx)
			} else {
				results = results[:len(results)-1]
			}
		}
	}
	// A gate that cannot be reset is in a session that is closed, and is as good as new in another.
	if s.runAside(nil, nil, gate.reset); !isClean || err != nil {
		s.drain(gate)
	}
	s.graph.returnGate(gate, found)
	return results, err
}

// drain takes the signals that a step has left in the gate's queue.
func (s *Session) drain(gate *gate) {
	yes, err := NewTensor(true)
	defer yes.Close()
	if err == nil {
		_, err = s.runAside(map[Output]*Tensor{s.graph.output(gate.isEnd): yes}, nil, gate.signal)
	}
	for isEnd := false; err == nil && !isEnd; {
		var taken []*Tensor
		if taken, err = s.runAside(nil, []C.TF_Output{gate.taken}, nil); err == nil {
			isEnd = taken[0].Value() == true
		}
	}
}
