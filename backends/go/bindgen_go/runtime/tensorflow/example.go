package tensorflow

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"tfsdk/tensorflow/internal/field"
	"tfsdk/tensorflow/internal/wire"
)

// Example holds the features of a tf.Example, which many models take. A feature is a value or a
// slice of values. Strings and []byte make a bytes list, floats a float list, and integers and
// bools an int64 list.
type Example map[string]any

// Serialize returns the message, as an element for a string tensor.
func (e Example) Serialize() (string, error) {
	var features []byte
	for _, key := range sortedKeys(e) {
		feature, err := encodeFeature(reflect.ValueOf(e[key]))
		if err != nil {
			return "", invalidf("the feature %q: %w", key, err)
		}
		features = appendEntry(features, field.FeaturesFeature, key, feature)
	}
	return string(wire.AppendBytes(nil, field.ExampleFeatures, features)), nil
}

func encodeFeature(value reflect.Value) ([]byte, error) {
	items := []reflect.Value{value}
	if value.Kind() == reflect.Array || value.Kind() == reflect.Slice && !isBytes(value) {
		items = make([]reflect.Value, value.Len())
		for i := range items {
			items[i] = value.Index(i)
		}
	}
	var content []byte
	kind := 0
	for _, item := range items {
		if item.Kind() == reflect.Interface {
			item = item.Elem()
		}
		itemKind := field.FeatureInt64List
		switch {
		case item.Kind() == reflect.String:
			itemKind, content = field.FeatureBytesList, wire.AppendBytes(content, field.BytesListValue, item.String())
		case isBytes(item):
			itemKind, content = field.FeatureBytesList, wire.AppendBytes(content, field.BytesListValue, item.Bytes())
		case item.CanFloat():
			narrow := float32(item.Float())
			if math.IsInf(float64(narrow), 0) && !math.IsInf(item.Float(), 0) {
				return nil, invalidf("%v does not fit in a float32", item)
			}
			itemKind, content = field.FeatureFloatList, binary.LittleEndian.AppendUint32(content, math.Float32bits(narrow))
		case item.CanInt():
			content = binary.AppendUvarint(content, uint64(item.Int()))
		case item.CanUint() && item.Uint() <= math.MaxInt64 && !isHalf(item.Type()):
			content = binary.AppendUvarint(content, item.Uint())
		case item.Kind() == reflect.Bool && item.Bool():
			content = append(content, 1)
		case item.Kind() == reflect.Bool:
			content = append(content, 0)
		default:
			return nil, invalidf("%v is no string, float, int64 or bool", item)
		}
		if kind != 0 && kind != itemKind {
			return nil, invalidf("its values are of different kinds")
		}
		kind = itemKind
	}
	switch kind {
	case 0:
		return nil, nil // a feature of no kind, which fits every dtype
	case field.FeatureFloatList:
		content = wire.AppendBytes(nil, field.FloatListValue, content)
	case field.FeatureInt64List:
		content = wire.AppendBytes(nil, field.Int64ListValue, content)
	}
	return wire.AppendBytes(nil, kind, content), nil
}

func isBytes(value reflect.Value) bool {
	return value.Kind() == reflect.Slice && value.Type().Elem().Kind() == reflect.Uint8
}

func isHalf(element reflect.Type) bool {
	return element == Half.element() || element == Bfloat16.element()
}

func sortedKeys[T any](entries map[string]T) []string {
	keys := make([]string, 0, len(entries))
	for key := range entries {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}
