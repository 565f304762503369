package tensorflow

import (
	"math"
	"slices"
	"strings"
)

// computeStep returns the step for one of the primitives that bindgen's manual lists.
func computeStep(name string, args []operand) func(*frame) (any, error) {
	if name == "list" {
		return func(f *frame) (any, error) { return f.getAll(args), nil }
	}
	args = append(args, operand{slot: -1}, operand{slot: -1})
	a, b, c := args[0], args[1], args[2]
	if compute := purePrimitive(name); compute != nil {
		return func(f *frame) (any, error) { return compute(f.get(a), f.get(b)), nil }
	}
	switch name {
	case "slice":
		return func(f *frame) (any, error) { return sliceOf(f.get(a).([]any), f.get(b), f.get(c)), nil }
	case "dims":
		return func(f *frame) (any, error) { return dimsOf(f.get(a)) }
	case "constant":
		return func(f *frame) (any, error) { return f.m.constant(f.get(a), DataType(f.get(b).(int64))) }
	case "fail":
		return func(f *frame) (any, error) { return nil, errorf(Unimplemented, "%s", f.get(a)) }
	case "check":
		return func(f *frame) (any, error) { return nil, checkCondition(f.m, f.get(a), f.get(b).(string)) }
	case "call":
		return func(f *frame) (any, error) { return callAgain(f.m, f.get(a), f.get(b).([]any)) }
	case "pullback":
		return func(f *frame) (any, error) { return pullBack(f.m, f.get(a), f.get(b).([]any), f.get(c).([]any), nil) }
	case "gradient_types":
		return func(f *frame) (any, error) { return gradientTypesOf(f.get(a), len(f.get(b).([]any))) }
	}
	return func(*frame) (any, error) {
		return nil, errorf(Unimplemented, "a rule needs the primitive %q; generate the SDK under this add-on again", name)
	}
}

// purePrimitive returns nil for one that can fail, or that takes more than two values.
func purePrimitive(name string) func(a, b any) any {
	switch name {
	case "flatten":
		return func(lists, _ any) any { return flattened(lists.([]any)) }
	case "item":
		return func(list, index any) any {
			items := list.([]any)
			return items[fromEnd(index, len(items))]
		}
	case "length":
		return func(list, _ any) any { return int64(len(list.([]any))) }
	case "range":
		return func(count, _ any) any { return rangeOf(count.(int64)) }
	case "contains":
		return func(list, value any) any {
			return slices.ContainsFunc(list.([]any), func(item any) bool { return isEqual(item, value) })
		}
	case "product":
		return func(list, _ any) any { return productOf(list.([]any)) }
	case "is_none":
		return func(value, _ any) any { return value == nil }
	case "is_list":
		return func(value, _ any) any {
			_, isList := value.([]any)
			return isList
		}
	case "not":
		return func(value, _ any) any { return !value.(bool) }
	case "equal":
		return func(a, b any) any { return isEqual(a, b) }
	case "less":
		return arithmetic(func(a, b int64) bool { return a < b }, func(a, b float64) bool { return a < b })
	case "add":
		return arithmetic(func(a, b int64) int64 { return a + b }, func(a, b float64) float64 { return a + b })
	case "subtract":
		return arithmetic(func(a, b int64) int64 { return a - b }, func(a, b float64) float64 { return a - b })
	case "multiply":
		return arithmetic(func(a, b int64) int64 { return a * b }, func(a, b float64) float64 { return a * b })
	case "divide":
		return func(a, b any) any { return floatOf(a) / floatOf(b) }
	case "floor_divide":
		return arithmetic(floorDivide, func(a, b float64) float64 { return math.Floor(a / b) })
	case "split":
		return func(text, separator any) any { return split(text.(string), separator.(string)) }
	case "join":
		return func(list, _ any) any { return strings.Join(itemsOf[string](list.([]any)), "") }
	case "dtype":
		return func(tensor, _ any) any { return int64(dataTypeOfTensor(tensor)) }
	}
	return nil
}

func arithmetic[Whole, Real any](whole func(a, b int64) Whole, real func(a, b float64) Real) func(a, b any) any {
	return func(a, b any) any {
		if isFloat(a) || isFloat(b) {
			return real(floatOf(a), floatOf(b))
		}
		return whole(intOf(a), intOf(b))
	}
}

func isFloat(value any) bool {
	_, ok := value.(float64)
	return ok
}

func floorDivide(a, b int64) int64 {
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}

func isEqual(a, b any) bool {
	switch x := a.(type) {
	case []any:
		y, isList := b.([]any)
		return isList && slices.EqualFunc(x, y, isEqual)
	case int64:
		if y, ok := b.(float64); ok {
			return float64(x) == y
		}
	case float64:
		if y, ok := b.(int64); ok {
			return x == float64(y)
		}
	}
	return a == b
}

func fromEnd(index any, length int) int {
	if position := indexOf(index); position < 0 {
		return position + length
	}
	return indexOf(index)
}

func sliceOf(list []any, start, stop any) []any {
	bound := func(index any, otherwise int) int {
		if index == nil {
			return otherwise
		}
		return min(max(fromEnd(index, len(list)), 0), len(list))
	}
	from := bound(start, 0)
	return slices.Clip(list[from:max(from, bound(stop, len(list)))])
}

func rangeOf(count int64) []any {
	numbers := make([]any, max(count, 0))
	for i := range numbers {
		numbers[i] = int64(i)
	}
	return numbers
}

func productOf(factors []any) int64 {
	product := int64(1)
	for _, factor := range factors {
		product *= factor.(int64)
	}
	return product
}

func split(text, separator string) []any {
	if separator != "" {
		return listOf(strings.Split(text, separator))
	}
	single := make([]any, len(text))
	for i := range single {
		single[i] = text[i : i+1]
	}
	return single
}

func checkCondition(m machine, condition any, message string) error {
	holds, isPlain := condition.(bool)
	switch {
	case !isPlain:
		return m.check(condition, message)
	case !holds:
		return invalidf("%s", message)
	}
	return nil
}

func gradientTypesOf(function any, count int) (any, error) {
	code, err := codeOf(function)
	if err != nil {
		return nil, err
	}
	types, err := code.gradientTypes()
	if err != nil {
		return nil, err
	}
	return types[:count:count], nil
}
