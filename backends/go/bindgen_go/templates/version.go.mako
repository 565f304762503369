% if layout.is_add_on:
// Package version tells which version of this module a program has.
% endif
package ${package}

// SDKVersion is the version of this module.
const SDKVersion = "${about.version}"
