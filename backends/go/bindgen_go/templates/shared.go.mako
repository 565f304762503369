<%def name="header()">\
package ${package.name}

% if needs_math:
import (
	"math"

	tf "${module}/tensorflow"
)
% else:
import tf "${module}/tensorflow"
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
