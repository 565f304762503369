package tensorflow

import (
	"strconv"
	"strings"
)

// A routine is a rule, ready to run. bindgen's manual describes the text that it is parsed from.
type routine struct {
	slotCount  int
	parameters []parameter
	body       block
}

// Where the caller of a routine finds a parameter.
const (
	fromInput    = "input"
	fromOutput   = "output"
	fromAttr     = "attr"
	fromGradient = "gradient"
	fromWanted   = "wanted"
)

type parameter struct {
	slot, position int
	source, name   string
}

type block struct {
	steps  []ruleStep
	result operand
}

// A ruleStep sets one slot.
type ruleStep struct {
	target int
	run    func(*frame) (any, error)
}

// An operand is a slot, or a literal if that is negative.
type operand struct {
	slot    int
	literal any
}

func (b *ruleBook) routine(name string) (*routine, error) {
	if r, ok := b.routines.Load(name); ok {
		return r.(*routine), nil
	}
	names, text, ok := strings.Cut(b.lines()[name], "(")
	if !ok {
		return nil, errorf(Internal, "the SDK has no rule %q", name)
	}
	parts, _ := parseList(text)
	r := &routine{slotCount: indexOf(parts[0]), body: b.block(parts[2])}
	// The library may have other attrs than the model, so the line starts with the names of these.
	attrs := strings.Fields(names)
	for _, item := range parts[1].([]any) {
		fields := item.([]any)
		p := parameter{slot: indexOf(fields[0]), source: fields[1].(string), position: indexOf(fields[2])}
		if p.source == fromAttr {
			p.name, attrs = attrs[0], attrs[1:]
		}
		r.parameters = append(r.parameters, p)
	}
	b.routines.Store(name, r)
	return r, nil
}

// gradientRule returns nil for an op without one.
func (def *opDef) gradientRule() (*routine, error) {
	if r := def.gradient.Load(); r != nil || def.facts.Gradient == "" {
		return r, nil
	}
	r, err := def.rules.routine(def.facts.Gradient)
	def.gradient.Store(r)
	return r, err
}

func indexOf(number any) int { return int(number.(int64)) }

// parseList takes the text after an opening bracket, and returns that after the closing one.
func parseList(text string) (items []any, rest string) {
	for items = []any{}; text[0] != ')'; text = strings.TrimPrefix(text, " ") {
		var item any
		if text[0] == '(' {
			item, text = parseList(text[1:])
		} else {
			end := strings.IndexAny(text, " )")
			item, text = parseWord(text[:end]), text[end:]
		}
		items = append(items, item)
	}
	return items, text[1:]
}

func parseWord(word string) any {
	switch word[0] {
	case 'N':
		return nil
	case 'T', 'F':
		return word == "T"
	case 'f':
		number, _ := strconv.ParseFloat(word[1:], 64)
		return number
	case '\'':
		text, _ := strconv.Unquote(`"` + strings.ReplaceAll(word[1:], "%", `\x`) + `"`)
		return text
	}
	number, _ := strconv.ParseInt(word, 10, 64)
	return number
}

func operandOf(item any) operand {
	if literal, ok := item.([]any); ok {
		return operand{-1, literal[0]}
	}
	return operand{slot: indexOf(item)}
}

func operandsOf(list any) []operand {
	return convertPlain(list, true, operandOf).([]operand)
}

func (b *ruleBook) block(item any) block {
	parts := item.([]any)
	steps := convertPlain(parts[0], true, func(item any) ruleStep {
		fields := item.([]any)
		return ruleStep{indexOf(fields[1]), b.step(fields[0].(string), fields[2:])}
	})
	return block{steps.([]ruleStep), operandOf(parts[1])}
}

func (b *ruleBook) step(kind string, fields []any) func(*frame) (any, error) {
	switch kind {
	case "apply":
		return applyStep(fields[0].(string), operandsOf(fields[1]), fields[2].([]any))
	case "compute":
		return computeStep(fields[0].(string), operandsOf(fields[1]))
	case "invoke":
		return b.invokeStep(fields[0].(string), operandsOf(fields[1]))
	case "branch":
		return branchStep(operandOf(fields[0]), b.block(fields[1]), b.block(fields[2]))
	case "each":
		return eachStep(operandsOf(fields[0]), operandsOf(fields[1]), b.block(fields[2]))
	}
	return traceStep(indexOf(fields[0]), operandOf(fields[1]), b.block(fields[2]))
}
