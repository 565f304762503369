package tensorflow

import (
	"fmt"
	"slices"
	"strings"
)

// ClientSpec is what a generated client expects of its model.
type ClientSpec struct {
	Name       string
	Tags       []string
	Signatures []SignatureSpec
}

// SignatureSpec is what a client expects of one signature.
type SignatureSpec struct {
	Key             string
	Inputs, Outputs []PortSpec
}

// PortSpec is what a client expects of one input or output. The tensor's name does not count.
type PortSpec struct {
	Key  string
	Info TensorInfo
}

// LoadSavedModelFor loads a model, and fails with every way in which it does not fit the client.
func LoadSavedModelFor(exportDir string, options *SessionOptions, client ClientSpec) (*SavedModel, error) {
	model, err := LoadSavedModel(exportDir, client.Tags, options)
	if err != nil {
		return nil, err
	}
	var found []string
	for _, expected := range client.Signatures {
		if signature, ok := model.Signatures[expected.Key]; ok {
			found = append(found, expected.differences(signature)...)
		} else {
			found = append(found, fmt.Sprintf("the signature %q is gone", expected.Key))
		}
	}
	if len(found) > 0 {
		model.Close()
		return nil, errorf(FailedPrecondition, "the model in %s does not fit the client %s: %s",
			exportDir, client.Name, strings.Join(found, "; "))
	}
	return model, nil
}

func (s SignatureSpec) differences(signature Signature) (found []string) {
	compare := func(noun string, expected []PortSpec, ports map[string]TensorInfo, fits func(now, was Shape) bool) {
		for _, port := range expected {
			subject, was := portSubject(noun, port.Key, s.Key), port.Info
			switch now, ok := ports[port.Key]; {
			case !ok:
				found = append(found, subject+" is gone")
			case now.DType != was.DType || now.Layout != was.Layout || now.RaggedRank != was.RaggedRank || !fits(now.Shape, was.Shape):
				found = append(found, fmt.Sprintf("%s is %s, not %s", subject, now.describe(), was.describe()))
			case was.HasDefault && !now.HasDefault:
				found = append(found, subject+" no longer has a default")
			}
		}
	}
	compare("input", s.Inputs, signature.Inputs, admitsAll)
	compare("output", s.Outputs, signature.Outputs, mayBeEqual)
	for _, key := range sortedKeys(signature.Inputs) {
		isKnown := slices.ContainsFunc(s.Inputs, func(port PortSpec) bool { return port.Key == key })
		if !isKnown && !signature.Inputs[key].HasDefault {
			found = append(found, portSubject("input", key, s.Key)+" is new and has no default")
		}
	}
	return found
}

func admitsAll(wide, narrow Shape) bool {
	return wide.dims == nil ||
		narrow.dims != nil && slices.EqualFunc(wide.dims, narrow.dims, func(a, b int64) bool { return a < 0 || a == b })
}

func mayBeEqual(one, other Shape) bool {
	return one.dims == nil || other.dims == nil ||
		slices.EqualFunc(one.dims, other.dims, func(a, b int64) bool { return a == b || min(a, b) < 0 })
}
