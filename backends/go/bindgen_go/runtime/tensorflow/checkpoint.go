package tensorflow

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

const (
	indexSuffix  = ".index"
	objectSuffix = "/.ATTRIBUTES/VARIABLE_VALUE" // of the keys of a tf.train.Checkpoint
)

var shardSuffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\.data-\d{5}-of-\d{5}$`) })

func firstShard(count int) string { return fmt.Sprintf(".data-00000-of-%05d", count) }

// SaveCheckpoint writes prefix.index and a data file, in place of any checkpoint there.
func SaveCheckpoint(ctx *Context, prefix string, variables map[string]*Variable) error {
	return withPrefix(ctx, prefix, func(ctx *Context, target string) error {
		return staged(target, os.RemoveAll, func(stage string) error {
			fresh := filepath.Join(stage, "new")
			err := writeCheckpoint(ctx, fresh, refsOf(variables))
			if err == nil && exists(target+firstShard(1)) {
				err = bridge(ctx, fresh, target)
			}
			if err == nil {
				err = eachFile(fresh, target, putInPlace)
			}
			for _, suffix := range shardsOf(target) {
				if err == nil && suffix != firstShard(1) {
					err = os.Remove(target + suffix)
				}
			}
			return err
		})
	})
}

// RestoreCheckpoint gives each variable its saved value. If one cannot be read, none changes.
func RestoreCheckpoint(ctx *Context, prefix string, variables map[string]*Variable) error {
	return withPrefix(ctx, prefix, func(ctx *Context, source string) error {
		if !exists(source + indexSuffix) {
			return errorf(NotFound, "there is no checkpoint %s: %s.index is missing", prefix, prefix)
		}
		names := sortedKeys(variables)
		var values []*TensorHandle
		err := inTurn(filepath.Dir(source), func() error {
			// TensorFlow reads a prefix as a pattern, so it gets a plain one.
			return withTemporaryPrefix(func(alias string) (err error) {
				if err = eachFile(source, alias, os.Symlink); err == nil {
					values, err = convertAll(names, func(name string) (*TensorHandle, error) {
						return readSaved(ctx, alias, name, variables[name])
					})
				}
				return err
			})
		})
		for i := 0; i < len(names) && err == nil; i++ {
			err = variables[names[i]].Assign(ctx, values[i])
		}
		return err
	})
}

func withPrefix(ctx *Context, prefix string, work func(ctx *Context, path string) error) error {
	if _, name := filepath.Split(prefix); name == "" || name == "." || name == ".." {
		return invalidf("the prefix %q must end in a file's name", prefix)
	}
	path, err := filepath.Abs(prefix)
	if err = errors.Join(err, checkText(prefix)); err != nil {
		return err
	}
	return unrecorded(ctx, func(ctx *Context) error { return work(ctx, path) })
}

// unrecorded runs work off every tape, and closes its results. No cancellation leaves it half done.
func unrecorded(ctx *Context, work func(*Context) error) error {
	return ctx.derive(func(c *Context) { *c = Context{shared: c.shared} }).Tidy(work)
}

func withTemporaryPrefix(work func(prefix string) error) error {
	folder, err := os.MkdirTemp("", "tensorflow-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	return work(filepath.Join(folder, "checkpoint"))
}

func refsOf(variables map[string]*Variable) map[string]*TensorHandle {
	refs := make(map[string]*TensorHandle, len(variables))
	for name, v := range variables {
		refs[name] = v.Ref()
	}
	return refs
}

// handlesOf makes a tensor from each value.
func handlesOf(values ...any) ([]*TensorHandle, error) {
	return convertAll(values, func(value any) (*TensorHandle, error) {
		t, err := NewTensor(value)
		if err != nil {
			return nil, err
		}
		defer t.Close()
		return NewTensorHandle(t)
	})
}

func writeCheckpoint(ctx *Context, prefix string, tensors map[string]*TensorHandle) error {
	names := sortedKeys(tensors)
	// TensorFlow keeps the empty key for its header, and those with a NUL for slices.
	if len(names) == 0 || names[0] == "" || checkText(names...) != nil {
		return invalidf("a checkpoint needs variables, each with a name")
	}
	which, err := handlesOf(prefix, names, make([]string, len(names)))
	if err != nil {
		return err
	}
	defer closeAll(which)
	values := make(TensorHandleList, len(names))
	for i, name := range names {
		values[i] = tensors[name]
	}
	return ctx.finish(ctx.Execute("SaveV2", []Operand{which[0], which[1], which[2], values}, nil))
}

// finish returns once an op without results has run, which an asynchronous context would not.
func (c *Context) finish(err error) error {
	if err == nil && c.shared.isAsync {
		return c.shared.reported(c.shared.wait())
	}
	return err
}

func readSaved(ctx *Context, prefix, name string, v *Variable) (*TensorHandle, error) {
	for _, key := range []string{name, name + objectSuffix} {
		which, err := handlesOf(prefix, []string{key}, []string{""})
		if err != nil {
			return nil, err
		}
		var values []*TensorHandle
		attrs := []Attr{{"dtypes", []DataType{v.DataType()}}}
		err = ctx.finish(ctx.Execute("RestoreV2", []Operand{which[0], which[1], which[2]}, attrs, &values))
		if closeAll(which); errors.Is(err, NotFound) && strings.Contains(err.Error(), "in checkpoint") {
			continue
		}
		var sizes []int64
		if err == nil {
			sizes, err = values[0].Shape()
		}
		if err == nil && !v.shape.accepts(sizes) {
			err = invalidf("its shape is %v in the checkpoint, not %v", MakeShape(sizes...), v.shape)
		}
		if err != nil {
			return nil, prefixError(fmt.Sprintf("cannot restore %q", name), err)
		}
		return values[0], nil
	}
	return nil, errorf(NotFound, "the checkpoint has no variable %q", name)
}

// shardsOf returns what follows the prefix in the name of each data file.
func shardsOf(prefix string) (suffixes []string) {
	entries, _ := os.ReadDir(filepath.Dir(prefix))
	for _, entry := range entries {
		if suffix, ok := strings.CutPrefix(entry.Name(), filepath.Base(prefix)); ok && shardSuffix().MatchString(suffix) {
			suffixes = append(suffixes, suffix)
		}
	}
	return suffixes
}

// eachFile moves or links a checkpoint. The index goes last, since it says which data files count.
func eachFile(source, target string, apply func(from, to string) error) error {
	for _, suffix := range append(shardsOf(source), indexSuffix) {
		if err := apply(source+suffix, target+suffix); err != nil {
			return err
		}
	}
	return nil
}

// bridge puts the fresh checkpoint in place with more shards, so that the old data can be replaced.
// Two files cannot be replaced in one step, but a shard's name holds their count.
func bridge(ctx *Context, fresh, target string) error {
	parts := []string{fresh + "-part0", fresh + "-part1"}
	for exists(target + firstShard(len(parts))) {
		parts = append(parts, fmt.Sprint(fresh, "-part", len(parts)))
	}
	merged := fresh + "-merged"
	inputs, err := handlesOf(parts, merged, int32(0))
	if err != nil {
		return err
	}
	defer closeAll(inputs)
	err = eachFile(fresh, parts[0], os.Link)
	for i := 1; i < len(parts) && err == nil; i++ {
		err = writeCheckpoint(ctx, parts[i], map[string]*TensorHandle{fmt.Sprint(".filler/part", i): inputs[2]})
	}
	if err == nil {
		err = ctx.finish(ctx.Execute("MergeV2Checkpoints", []Operand{inputs[0], inputs[1]}, []Attr{{"delete_old_dirs", false}}))
	}
	if err != nil {
		return err
	}
	return eachFile(merged, target, putInPlace)
}
