package eager

import (
	tf "tfsdk/tensorflow"
	"tfsdk/tensorflow/internal/resource"
)

// nameResource asks for a resource of the call's own, unless the caller asked for sharing.
func nameResource(attrs []tf.Attr, attr string) []tf.Attr {
	var name, nodeNameSharing any
	for _, given := range attrs {
		switch given.Name {
		case attr:
			name = given.Value
		case resource.NodeNameSharing:
			nodeNameSharing = given.Value
		}
	}
	if !resource.NeedsName(name, nodeNameSharing) {
		return attrs
	}
	return append(attrs, tf.Attr{Name: attr, Value: resource.Anonymous})
}
