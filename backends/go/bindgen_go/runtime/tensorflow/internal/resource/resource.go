// Package resource names the variables, tables and queues that wrappers create.
//
// TensorFlow gives out the same resource again for an empty name, so each call needs a fresh one.
package resource

import (
	"fmt"
	"hash/maphash"
	"strings"
)

// NodeNameSharing is the attr by which a caller asks to share a resource without naming it.
const NodeNameSharing = "use_node_name_sharing"

// Anonymous asks for an eager resource that is freed with its last handle.
const Anonymous = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"

const newNamePrefix = "unshared-5f0c-"

// NeedsName reports whether the caller, who gave these values or nil, asked for no sharing.
func NeedsName(name, nodeNameSharing any) bool {
	return (name == nil || name == "") && nodeNameSharing != true
}

// NewName returns a name that no other process will use, since graphs can be saved and merged.
// It also suits a container, whose name can hold no underscore.
func NewName() string {
	return fmt.Sprintf("%s%016x%016x", newNamePrefix, random(), random())
}

// IsNewName reports whether a name is from NewName, and so was not the caller's choice.
func IsNewName(name string) bool { return strings.HasPrefix(name, newNamePrefix) }

// Unlike math/rand, this does not repeat after a program calls rand.Seed.
func random() uint64 { return new(maphash.Hash).Sum64() }
