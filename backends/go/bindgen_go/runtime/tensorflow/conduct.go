package tensorflow

import "slices"

// A conduct says what running a node or a function may do besides computing its results.
type conduct uint16

const (
	isStateful      conduct = 1 << iota // it reads or changes more than its inputs
	hasEffect                           // it must run even if nothing reads it
	varies                              // running it again would differ, or be noticed
	changesResource                     // one among its inputs
	waits                               // perhaps without end
	isControlFlow
	overwrites // an input that no DeepCopy protects

	isOrdered      = isStateful | hasEffect // it keeps its place in a body
	unknownConduct = isStateful | hasEffect | varies | changesResource | waits
)

// deriveConduct leaves the op's functions aside.
func (def *opDef) deriveConduct() (c conduct) {
	facts := def.facts
	takesResource := slices.ContainsFunc(def.inputs, func(arg argDef) bool { return arg.dtype == Resource })
	onlyCalls := def.isCall || def.isBranchOrLoop()
	switch {
	case def.name == "Assert" || def.name == "EnsureShape":
		c = hasEffect
	case onlyCalls || !(def.isStateful || def.hasRefs):
	case facts.ReadsOnly:
		c = isStateful
	case takesResource || def.hasFuncs:
		c = isStateful | hasEffect | varies | changesResource
	default:
		c = isStateful | hasEffect | varies
	}
	if facts.MayBlock && (!onlyCalls || def.isLoop()) {
		c |= waits
	}
	if facts.IsControlFlow {
		c |= isControlFlow
	}
	return c
}

// conductWith adds the conduct of the functions that a call with these attrs runs at once.
func (def *opDef) conductWith(attrs []Attr) conduct {
	c := def.ownConduct
	if !def.hasFuncs || def.facts.KeepsFunctions {
		return c
	}
	for _, attr := range attrs {
		if attr.Name != gradientAttr {
			for _, f := range funcsIn(attr.Value) {
				c |= f.conduct() &^ isControlFlow
			}
		}
	}
	return c
}

func (f *Func) conduct() conduct {
	if f.def == nil {
		return unknownConduct
	}
	code, err := f.def.code()
	if err != nil {
		return unknownConduct
	}
	return code.conduct
}
