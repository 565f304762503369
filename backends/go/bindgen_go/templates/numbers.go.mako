// Package ${package} holds ${about}.
package ${package}

const (
% for line in lines:
	${line}
% endfor
)
