package tensorflow

import (
	"context"
	"reflect"
	"slices"
	"time"

	"tfsdk/tensorflow/internal/limit"
)

// Results holds the outputs of a signature by key, each in the map for its layout.
type Results struct {
	Tensors map[string]*Tensor
	Sparse  map[string]SparseTensor[*Tensor]
	Ragged  map[string]RaggedTensor[*Tensor]
}

// Call runs a signature. An input is a value for [NewTensor], a *Tensor, a *TensorHandle, a
// [SparseTensor] or a [RaggedTensor]. One that has a default may be left out. The context works as
// in [Session.RunContext].
func (m *SavedModel) Call(ctx context.Context, signature string, inputs map[string]any) (Results, error) {
	w, outputs, err := m.call(ctx, signature, inputs)
	if err != nil {
		return Results{}, err
	}
	results := Results{map[string]*Tensor{}, map[string]SparseTensor[*Tensor]{}, map[string]RaggedTensor[*Tensor]{}}
	for i, p := range w.outputs {
		switch p.Layout {
		case SparseLayout:
			err = joinInto(results.Sparse, p, outputs[i])
		case RaggedLayout:
			err = joinInto(results.Ragged, p, outputs[i])
		default:
			results.Tensors[p.key] = outputs[i][0]
		}
		if err != nil {
			return Results{}, err
		}
	}
	return results, nil
}

func joinInto[T any](results map[string]T, p *port, parts []*Tensor) error {
	var value T
	err := p.join(&value, parts)
	results[p.key] = value
	return err
}

// CallStruct is Call with pointers to two structs, whose fields name their keys in tags such as
// `tf:"x"`. A nil field of inputs is left out. A field of outputs has the type that [Tensor.Value]
// would give, or is a *Tensor, a [SparseTensor] or a [RaggedTensor].
func (m *SavedModel) CallStruct(ctx context.Context, signature string, inputs, outputs any) error {
	sources, err := taggedFields(inputs)
	if err != nil {
		return err
	}
	targets, err := taggedFields(outputs)
	if err != nil {
		return err
	}
	given := make(map[string]any, len(sources))
	for key, source := range sources {
		if kind := source.Kind(); kind != reflect.Slice && kind != reflect.Pointer && kind != reflect.Interface || !source.IsNil() {
			given[key] = source.Interface()
		}
	}
	w, parts, err := m.call(ctx, signature, given)
	if err != nil {
		return err
	}
	if err := checkKeys(w, "output", w.outputs, targets); err != nil {
		return err
	}
	for i, p := range w.outputs {
		if target, ok := targets[p.key]; !ok {
			(*owned)(&parts[i]).close()
		} else if err := p.join(target.Addr().Interface(), parts[i]); err != nil {
			return err
		}
	}
	return nil
}

func taggedFields(pointer any) (map[string]reflect.Value, error) {
	value := reflect.ValueOf(pointer)
	if value.Kind() != reflect.Pointer || value.Elem().Kind() != reflect.Struct {
		return nil, invalidf("expected a pointer to a struct, not a %T", pointer)
	}
	value = value.Elem()
	fields := make(map[string]reflect.Value, value.NumField())
	for i := 0; i < value.NumField(); i++ {
		if key, ok := value.Type().Field(i).Tag.Lookup("tf"); ok && value.Field(i).CanSet() {
			fields[key] = value.Field(i)
		}
	}
	return fields, nil
}

func (m *SavedModel) wiring(signature string) (*wiring, error) {
	if m == nil || m.state == nil {
		return nil, errNoModel
	}
	w, ok := m.state.wirings[signature]
	if !ok {
		return nil, errorf(NotFound, "the model has no signature %q; its signatures are %q", signature, sortedKeys(m.state.wirings))
	}
	return w, w.err
}

func checkKeys[T any](w *wiring, noun string, ports []*port, given map[string]T) error {
	known := 0
	for _, p := range ports {
		if _, ok := given[p.key]; ok {
			known++
		}
	}
	if known == len(given) {
		return nil
	}
	keys := make([]string, len(ports))
	for i, p := range ports {
		keys[i] = p.key
	}
	unknown := slices.DeleteFunc(sortedKeys(given), func(key string) bool { return slices.Contains(keys, key) })
	return invalidf("the signature %q has no %s %q; its %ss are %q", w.key, noun, unknown[0], noun, keys)
}

// gatherFeeds lists the tensors of the graph to feed, and the value for each.
func gatherFeeds[Given, Part any](w *wiring, inputs map[string]Given, split func(*port, Given) ([]Part, error), stored func(*port) (Given, error)) (fed []Output, values []Part, err error) {
	if err := checkKeys(w, "input", w.inputs, inputs); err != nil {
		return nil, nil, err
	}
	for _, p := range w.inputs {
		value, isGiven := inputs[p.key]
		switch {
		case isGiven:
		case !p.HasDefault:
			return nil, nil, invalidf("the signature %q needs the input %q", w.key, p.key)
		case p.stored == nil:
			continue
		default:
			if value, err = stored(p); err != nil {
				return nil, nil, prefixError(p.subject, err)
			}
		}
		parts, err := split(p, value)
		if err != nil {
			return nil, nil, err
		}
		fed, values = append(fed, p.tensors...), append(values, parts...)
	}
	return fed, values, nil
}

// route says what to fetch, and where each output's parts lie among the fed and then the fetched
// values. TensorFlow refuses to fetch what it is fed.
func (w *wiring) route(fed []Output) (fetches []Output, places [][]int) {
	places = make([][]int, len(w.outputs))
	for i, p := range w.outputs {
		for _, tensor := range p.tensors {
			place := slices.IndexFunc(fed, func(it Output) bool { return it.c() == tensor.c() })
			if place < 0 {
				place, fetches = len(fed)+len(fetches), append(fetches, tensor)
			}
			places[i] = append(places[i], place)
		}
	}
	return fetches, places
}

// call returns the parts of each output, which the caller owns.
func (m *SavedModel) call(ctx context.Context, signature string, inputs map[string]any) (*wiring, [][]*Tensor, error) {
	w, err := m.wiring(signature)
	if err != nil {
		return nil, nil, err
	}
	if ctx == nil {
		return nil, nil, invalidf("the context is nil")
	}
	var made owned
	defer made.close()
	split := func(p *port, value any) ([]*Tensor, error) { return p.split(value, &made) }
	fed, values, err := gatherFeeds(w, inputs, split, func(p *port) (any, error) { return p.storedDefault() })
	if err != nil {
		return nil, nil, err
	}
	fetches, places := w.route(fed)
	if len(fetches) > 0 {
		fetched, err := m.compute(ctx, w, fed, values, fetches)
		if err != nil {
			return nil, nil, explain(err, "the signature %q", signature)
		}
		values = append(values, fetched...)
	}
	outputs := make([][]*Tensor, len(places))
	for i := range places {
		for _, place := range places[i] {
			part := values[place]
			if place < len(fed) {
				if part, err = part.duplicate(); err != nil {
					return nil, nil, prefixError(w.outputs[i].subject, err)
				}
			}
			outputs[i] = append(outputs[i], part)
		}
	}
	return w, outputs, nil
}

func (t *Tensor) duplicate() (*Tensor, error) {
	if err := t.acquireData(); err != nil {
		return nil, err
	}
	defer t.release()
	return t.clone()
}

func (m *SavedModel) compute(ctx context.Context, w *wiring, fed []Output, values []*Tensor, fetches []Output) ([]*Tensor, error) {
	if copied := m.state.copied.Load(); copied != nil {
		return copied.runTensors(ctx, fed, values, fetches)
	}
	feeds := make(map[Output]*Tensor, len(fed))
	for i, tensor := range fed {
		feeds[tensor] = values[i]
	}
	// Handing a short call to other threads would take longer than the call.
	var options []byte
	if w.isQuick.Load() {
		options = onCaller
	}
	start := time.Now()
	fetched, err := m.Session.withStep(feeds, fetches, nil, func(st *step) ([]*Tensor, error) { return m.Session.runUnder(ctx, st, options) })
	w.isQuick.Store(err == nil && time.Since(start) < limit.QuickCallMicroseconds*time.Microsecond)
	return fetched, err
}
