package tensorflow

import (
	"slices"
	"sync"
	"sync/atomic"
)

// An owner stands for a resource or some functions. TensorFlow counts the handles of only a few
// resources, so every resource or variant that may refer to one has a share in its owner.
type owner struct {
	shares        atomic.Int64
	free          func() // or nil
	isOfFunctions bool
	born          int64         // the number of collections before it
	writes        atomic.Uint64 // calls that may have changed the resource

	mu   sync.Mutex
	kept []*owner // of the handles that were put into the resource
}

// newOwner returns an owner with one share.
func newOwner(free func()) *owner {
	o := &owner{free: free, born: collections.Load()}
	o.shares.Store(1)
	return o
}

func (o *owner) release() {
	if o.shares.Add(-1) == 0 {
		if o.free != nil {
			o.free()
		}
		releaseOwners(o.kept)
	}
}

func releaseOwners(owners []*owner) {
	for _, o := range owners {
		o.release()
	}
}

// withShares adds to owners those of more that it lacks, and takes a share in each.
func withShares(owners []*owner, more ...*owner) []*owner {
	for _, o := range more {
		if !slices.Contains(owners, o) {
			o.shares.Add(1)
			owners = append(owners, o)
		}
	}
	return owners
}

// passOwners follows the resources and variants of a call that has run.
func (c *call) passOwners() {
	if c.isRecorded {
		return
	}
	if !c.def.hasFuncs {
		c.conduct = c.def.ownConduct
	}
	for _, input := range c.inputs {
		if input.dtype == Resource && c.conduct&changesResource != 0 {
			for _, o := range input.claim.owners {
				c.noteWrite(o, input)
			}
		}
	}
	for i, output := range c.outputs {
		if !output.dtype.isHandle() {
			continue
		}
		var owners []*owner
		for _, input := range c.inputs {
			owners = withShares(owners, input.claim.owners...)
		}
		if c.holds != nil {
			owners = withShares(owners, c.holds)
		}
		if output.dtype == Resource && (len(owners) == 0 || c.def.facts.FreedBy != "" && i == 0) {
			owners = append(owners, c.ownerFor(output, i))
		}
		output.claim.owners = owners
	}
}

// noteWrite notes that the call may have put its other inputs into a resource.
func (c *call) noteWrite(o *owner, resource *TensorHandle) {
	// An old resource is likely to stay, and to drop as much as it is given.
	isYoung := o.writes.Add(1) == 1 || collections.Load()-o.born < 2
	for _, input := range c.inputs {
		if input == resource {
			continue
		}
		if isYoung && len(c.outputs) == 0 && input.dtype != Resource {
			notePressure(input.size)
		}
		// An op that takes two resources does not put one into the other, unless it takes any type.
		if input.dtype == Variant || input.dtype == Resource && c.takesAsValue(input) {
			o.keep(input.claim.owners)
		}
	}
}

func (c *call) takesAsValue(h *TensorHandle) bool {
	for i, arg := range c.def.inputs {
		if arg.dtype != Resource && !c.def.hasFuncs && slices.Contains(c.input(i), h) {
			return true
		}
	}
	return false
}

func (o *owner) keep(others []*owner) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, other := range others {
		// A dataset has its own copy of its functions.
		if other != o && !other.isOfFunctions && other.needsKeeping() {
			o.kept = withShares(o.kept, other)
		}
	}
}

// needsKeeping is false for a resource whose handles TensorFlow counts itself.
func (o *owner) needsKeeping() bool { return o.free != nil }

// ownerFor returns the owner of a resource that the call has made.
func (c *call) ownerFor(output *TensorHandle, position int) *owner {
	facts := c.def.facts
	if facts.AnonymousName == "" {
		notePressure(resourceWeight)
	}
	if facts.FreedBy == "" || position > 0 || (facts.NameAttr != "" && !c.isUnnamed) {
		return newOwner(nil)
	}
	last, err := output.share()
	if err != nil {
		return newOwner(nil)
	}
	removeMaker := c.maker
	return newOwner(func() {
		// This fails only if the resource is gone, or its context is closed and will free it.
		(&Context{shared: last.context}).Execute(facts.FreedBy, []Operand{last}, nil)
		if removeMaker != nil {
			removeMaker()
		}
		last.Close()
	})
}

// writesTo counts the calls that may have changed what some held handles refer to.
func writesTo(handles []*TensorHandle) (count uint64) {
	for _, h := range handles {
		for _, o := range h.claim.owners {
			count += o.writes.Load()
		}
	}
	return count
}
