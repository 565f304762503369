package tensorflow

// #include "glue.h"
import "C"

import (
	"container/list"
	"hash/maphash"
	"slices"
	"strconv"
	"sync"

	"tfsdk/tensorflow/internal/limit"
)

// maxIdleBytes bounds the idle functions by the size of their definitions.
const maxIdleBytes = 16 << 20

// A functionTable holds the functions that one context has defined. Funcs point to it, and not to
// the context, so that they do not keep that alive.
type functionTable struct {
	mu        sync.Mutex
	c         *C.TFE_Context // nil once the context is freed
	byKey     map[string]*definition
	idle      list.List // the definitions without users, oldest first, in case they come back
	idleBytes int64
	named     int

	attrsMu  sync.RWMutex
	attrSets map[uint64]bool // hashes of those that have a kernel
	crowding map[*opDef]int
}

// A definition keeps a function, and those that it calls, defined in a context.
type definition struct {
	table     *functionTable
	key, name string
	size      int64
	users     int
	callees   []*definition
	idle      *list.Element
}

func newFunctionTable(c *C.TFE_Context) *functionTable {
	return &functionTable{c: c, byKey: map[string]*definition{}, attrSets: map[uint64]bool{}, crowding: map[*opDef]int{}}
}

func (t *functionTable) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.c = nil
}

// use returns the function with this key, for the caller to release. If there is none, add defines
// it under the name that it is given, and returns its size.
func (t *functionTable) use(key string, callees []*funcDef, add func(name string) (int64, error)) (*definition, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if d := t.byKey[key]; d != nil {
		return d.retain(), nil
	}
	t.named++
	return t.define(key, "go_call_"+strconv.Itoa(t.named), callees, add)
}

// useAll defines functions for the caller to release.
func (t *functionTable) useAll(defs []*funcDef) ([]*definition, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.defineAll(defs)
}

func (t *functionTable) defineAll(defs []*funcDef) (defined []*definition, err error) {
	for _, def := range defs {
		d := t.byKey[def.name]
		if d != nil {
			d.retain()
		} else if d, err = t.define(def.name, def.name, def.callees, func(string) (int64, error) {
			return def.size, withStatus(func(status *C.TF_Status) { C.TFE_ContextAddFunction(t.c, def.native.c, status) })
		}); err != nil {
			t.releaseAll(defined)
			return nil, err
		}
		defined = append(defined, d)
	}
	return defined, nil
}

func (t *functionTable) define(key, name string, callees []*funcDef, add func(string) (int64, error)) (_ *definition, err error) {
	d := &definition{table: t, key: key, name: name, users: 1}
	if d.callees, err = t.defineAll(callees); err != nil {
		return nil, err
	}
	if d.size, err = add(name); err != nil {
		t.releaseAll(d.callees)
		return nil, err
	}
	for _, callee := range d.callees {
		d.size = min(d.size+callee.size, maxIdleBytes) // a kernel has its own copy of each
	}
	t.byKey[key] = d
	return d, nil
}

func (d *definition) retain() *definition {
	if d.users++; d.idle != nil {
		d.table.idle.Remove(d.idle)
		d.idle, d.table.idleBytes = nil, d.table.idleBytes-d.size
	}
	return d
}

func (d *definition) release() { releaseDefinitions([]*definition{d}) }

// discard is release for a function that has one user, and will never be needed again.
func (d *definition) discard() {
	d.table.mu.Lock()
	defer d.table.mu.Unlock()
	d.table.remove(d)
}

func releaseDefinitions(definitions []*definition) {
	for i, d := range definitions {
		d.table.mu.Lock()
		d.table.releaseAll(definitions[i : i+1])
		d.table.mu.Unlock()
	}
}

func (t *functionTable) releaseAll(definitions []*definition) {
	for _, d := range definitions {
		if d.users--; d.users == 0 {
			d.idle, t.idleBytes = t.idle.PushBack(d), t.idleBytes+d.size
		}
	}
	for t.idle.Len() > limit.MaxIdleFunctions || t.idleBytes > maxIdleBytes {
		t.remove(t.idle.Front().Value.(*definition).retain())
	}
}

func (t *functionTable) remove(d *definition) {
	delete(t.byKey, d.key)
	if t.c != nil {
		// This fails only for a function that is not there.
		withStatus(func(status *C.TF_Status) { C.TFE_ContextRemoveFunction(t.c, cString(d.name), status) })
	}
	t.releaseAll(d.callees)
}

// A nativeFunc is the part of a funcDef that needs a finalizer.
type nativeFunc struct {
	c    *C.TF_Function
	mu   sync.Mutex
	held []*definition // the latest calls of the function
}

// maxHeld bounds the calls that one function keeps defined, as its partners or contexts may change.
const maxHeld = 16

func (n *nativeFunc) hold(d *definition) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if slices.Contains(n.held, d) {
		return
	}
	d.table.mu.Lock()
	n.held = append(n.held, d.retain())
	d.table.mu.Unlock()
	if len(n.held) > maxHeld {
		n.held[0].release()
		n.held = slices.Delete(n.held, 0, 1)
	}
}

func (n *nativeFunc) free() {
	releaseDefinitions(n.held)
	C.TF_DeleteFunction(n.c)
}

var attrSeed = maphash.MakeSeed()

// attrSetBytes is how large a set of attrs must be to count twice.
const attrSetBytes = 16 << 10

// isCrowded reports whether the call would add one kernel too many for its op.
func (t *functionTable) isCrowded(c *call) bool {
	// A kernel with state of its own must last.
	if c.def.isStateful && !c.hasHandles && !(c.isUnnamed && c.def.facts.AnonymousName != "") {
		return false
	}
	var room [128]byte
	hash := maphash.Bytes(attrSeed, c.appendAttrs(room[:0]))
	t.attrsMu.RLock()
	isKnown := t.attrSets[hash]
	t.attrsMu.RUnlock()
	if isKnown {
		return false
	}
	t.attrsMu.Lock()
	defer t.attrsMu.Unlock()
	count := t.crowding[c.def] + 1 + len(c.encoder.b)/attrSetBytes
	if count <= limit.MaxAttrSets {
		t.attrSets[hash], t.crowding[c.def] = true, count
	}
	return count > limit.MaxAttrSets
}
