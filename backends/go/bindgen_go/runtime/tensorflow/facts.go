package tensorflow

import (
	"strings"
	"sync"
)

// OpFacts is what is true of an op beyond its signature. bindgen generates these from its overlay.
type OpFacts struct {
	Op string

	Gradient      string // the name of a rule, as are the guards
	StopsGradient bool   // the op rightly has no gradient
	EagerGuard    string // refuses inputs on which the kernel would end the process
	GraphGuard    string

	NeedsValue    []int // the inputs that are variables which the op reads
	CopiedInputs  []int // those that the kernel writes to
	CopiedOutputs []int // those that the kernel goes on writing to

	NameAttr      string // names the resource that the op makes
	Twin          string // an op that makes the same resource without a name
	AnonymousName string // asks the kernel for a resource that dies with its handles
	FreedBy       string // an op that frees the resource

	ReadsOnly      bool // it is stateful, but changes nothing
	MayBlock       bool
	KeepsFunctions bool // its functions run after it has returned
	IsControlFlow  bool
	Functions      []FuncUse
}

// FuncUse says how an op calls the functions of one attr.
type FuncUse struct {
	Attr            string
	Captures        string // the input list that passes on what the functions captured
	TakesOnlyThat   bool   // that list has all of their arguments
	ReturnsCaptures bool   // the function is the body of a loop
	ResultTypes     string // the attr that the function's results determine
	ResultShapes    string
	ResultsAfter    string // an input list; as many first results are not in those attrs
	ReturnsDataset  bool   // those attrs describe the elements of its one result
}

// A ruleBook holds the rules of one module.
type ruleBook struct {
	lines    func() map[string]string
	routines sync.Map // of *routine by name
}

func newRuleBook(text string) *ruleBook {
	return &ruleBook{lines: sync.OnceValue(func() map[string]string {
		lines := map[string]string{}
		for _, line := range strings.Split(text, "\n") {
			name, rest, _ := strings.Cut(line, " ")
			lines[name] = rest
		}
		return lines
	})}
}

type knownOp struct {
	facts *OpFacts
	rules *ruleBook
}

var (
	ownRules    = newRuleBook(bundledRules)
	registering sync.RWMutex
	knownOps    = sync.OnceValue(func() map[string]knownOp {
		return withFacts(make(map[string]knownOp, len(bundledFacts)), bundledFacts, ownRules)
	})
)

func withFacts(known map[string]knownOp, facts []OpFacts, rules *ruleBook) map[string]knownOp {
	for i := range facts {
		name := facts[i].Op
		if earlier, ok := known[name]; !ok || earlier.facts.Gradient == "" {
			known[name] = knownOp{&facts[i], rules}
			opDefs.Delete(name)
		}
	}
	return known
}

// RegisterOps adds the facts and rules of a generated add-on, which calls it as the program starts.
// An op that has a gradient already keeps its facts.
func RegisterOps(facts []OpFacts, rules string) {
	registering.Lock()
	defer registering.Unlock()
	withFacts(knownOps(), facts, newRuleBook(rules))
}

func factsOf(name string) knownOp {
	registering.RLock()
	defer registering.RUnlock()
	if known, ok := knownOps()[name]; ok {
		return known
	}
	return knownOp{&OpFacts{Op: name}, ownRules}
}

// overwritingOps returns the names of the ops that write to an input.
func overwritingOps() (names []string) {
	registering.RLock()
	defer registering.RUnlock()
	for name, known := range knownOps() {
		if known.facts.CopiedInputs != nil {
			names = append(names, name)
		}
	}
	return names
}
