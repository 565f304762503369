// Package kernels has an interface for the kernel of each op, and a function that registers one.
% if reasons:
//
// These ops cannot have a kernel in Go:
% for op, reason in reasons.items():
//   - ${op}: ${reason}.
% endfor
% endif
package kernels
