package tensorflow

// #include "glue.h"
import "C"

import (
	"fmt"
	"slices"
)

// A survey says what the nodes of a step may do. It is made only when that matters.
type survey struct {
	key       string
	conduct   conduct
	waiting   []*C.TF_Operation
	isStuck   bool // some node waits, and does not heed a cancellation
	endpoints []*C.TF_Operation
}

func (s *Session) survey(st *step) *survey {
	// Feeds come from a map, in any order.
	feeds, _ := convertAll(st.feeds, func(feed C.TF_Output) (string, error) { return fmt.Sprint(feed), nil })
	slices.Sort(feeds)
	key := fmt.Sprint(feeds, st.fetches, st.targets)
	if known, ok := s.surveys.Load(key); ok {
		return known.(*survey)
	}
	found := s.graph.survey(st)
	found.key = key
	s.surveys.Store(key, found)
	return found
}

func (g *Graph) survey(st *step) *survey {
	found := &survey{endpoints: slices.Clone(st.targets)}
	isFed := map[C.TF_Output]bool{}
	for _, feed := range st.feeds {
		isFed[feed] = true
	}
	for _, fetch := range st.fetches {
		if !isFed[fetch] {
			found.endpoints = append(found.endpoints, fetch.oper)
		}
	}
	seen := map[*C.TF_Operation]bool{}
	for pending := slices.Clone(found.endpoints); len(pending) > 0; pending = pending[1:] {
		if seen[pending[0]] {
			continue
		}
		op := g.operation(pending[0])
		seen[op.c] = true
		inputs := op.allInputs()
		found.add(op, inputs, isFed)
		for _, input := range inputs {
			if input.Op != nil && !isFed[input.c()] {
				pending = append(pending, input.Op.c)
			}
		}
		pending = append(pending, op.controlInputs()...)
	}
	return found
}

func (found *survey) add(op *Operation, inputs []Output, isFed map[C.TF_Output]bool) {
	def, err := lookUpOp(op.Type())
	if err != nil {
		found.note(op, decodeFunc(NamedFunc(op.Type()).reference, op.g.funcDef).conduct())
		return
	}
	var funcs []Attr
	for _, attr := range def.attrs {
		if attr.typ.kind == funcKind {
			value, _ := op.Attr(attr.name)
			funcs = append(funcs, Attr{attr.name, value})
		}
	}
	c := def.conductWith(funcs)
	for _, index := range def.facts.CopiedInputs {
		if def.hasLists || inputs[index].Op.Type() != "DeepCopy" || isFed[inputs[index].c()] {
			c |= overwrites
		}
	}
	// An op that waits on what only its attrs name does so on a lock of its own.
	waitsOnInput := slices.ContainsFunc(inputs, func(it Output) bool { return it.DataType().isHandle() })
	found.isStuck = found.isStuck || c&waits != 0 && !waitsOnInput && !def.hasFuncs && !def.hasRefs
	found.note(op, c)
}

func (found *survey) note(op *Operation, c conduct) {
	// A loop that is made of single nodes may be endless too.
	if c&isControlFlow != 0 {
		c |= waits
	}
	if found.conduct |= c; c&waits != 0 {
		found.waiting = append(found.waiting, op.c)
	}
}
