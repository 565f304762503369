% if home:
// Package ${name} holds other names for functions of package ${home}.
package ${name}

import (
	tf "${runtime}"
	"${home_path}"
)
% else:
package ${name}

import tf "${runtime}"
% endif
% for forwarder in forwarders:

${forwarder.doc}
${forwarder.declaration} {
	return ${forwarder.call}
}
% endfor
