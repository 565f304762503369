//go:build linux && !race

package runtime_test

import (
	"strings"
	"testing"

	"tfaddon/eager"

	"tfsdk/tensorflow/kernel"
)

// One leaked allocation of 32 bytes in each call would pass the bound.
func TestKernelsLeaveMemoryFlat(t *testing.T) {
	ctx, x, text := newContext(t), handle([]float32{1, 2}), handle(strings.Repeat("long", 20))
	unset := computedBy(func(*kernel.Context, floats) (floats, error) { return floats{}, nil })
	staysFlat(t, 100_000, 2, func() {
		must(eager.Twice(ctx, text)).Close()
		must(eager.Pass(ctx, handles{x}))[0].Close()
		equal(t, errOf(eager.Scripted(ctx, x, unset)) != nil, true)
	})
}
