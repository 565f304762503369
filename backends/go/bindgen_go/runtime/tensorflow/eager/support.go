package eager

import (
	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/internal/resource"
)

// nameResource gives the op's resource a name of its own, unless the caller asked for sharing.
func nameResource(attrs []tf.Attr, opType, attr string) []tf.Attr {
	var name, nodeNameSharing any
	for _, given := range attrs {
		switch given.Name {
		case attr:
			name = given.Value
		case resource.NodeNameSharing:
			nodeNameSharing = given.Value
		}
	}
	switch {
	case !resource.NeedsName(name, nodeNameSharing):
		return attrs
	case opType == "VarHandleOp":
		return append(attrs, tf.Attr{Name: attr, Value: resource.Anonymous})
	}
	return append(attrs, tf.Attr{Name: attr, Value: resource.NewName()})
}
