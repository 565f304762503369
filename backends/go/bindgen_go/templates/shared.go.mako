<%def name="header()">\
package ${package.name}

% if needs_math:
import (
	"math"

	tf "${runtime}"
)
% else:
import tf "${runtime}"
% endif
</%def>
<%def name="types(view)">\
% for enum in view.enums:

${enum.doc}
const (
% for _, declaration in enum.constants:
	${declaration}
% endfor
)
% endfor
% if view.option_type:

// ${view.option_type} is an optional argument of [${view.name}].
type ${view.option_type} ${package.option_type}
% endif
</%def>
