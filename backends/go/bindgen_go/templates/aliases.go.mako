% if home:
// Package ${name} holds other names for functions of package ${home}.
package ${name}

import (
	tf "${module}/tensorflow"
	"${module}/tensorflow/${home}"
)
% else:
package ${name}

import tf "${module}/tensorflow"
% endif
% for forwarder in forwarders:

${forwarder.doc}
${forwarder.declaration} {
	return ${forwarder.call}
}
% endfor
