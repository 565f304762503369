% if base:
// Package facts tells the runtime what is true of this module's ops.
package facts

import tf "${base}"

func init() { tf.RegisterOps(bundledFacts, bundledRules) }

var bundledFacts = []tf.OpFacts{
% else:
package tensorflow

// The rules that every walk over a tape or graph calls.
const denseRule, addGradientsRule = "${helpers[0]}", "${helpers[1]}"

var bundledFacts = []OpFacts{
% endif
% for row in rows:
	${row},
% endfor
}

// bundledRules has a routine on each line, which is parsed when it first runs.
const bundledRules = `
% for routine in routines:
${routine}
% endfor
`
