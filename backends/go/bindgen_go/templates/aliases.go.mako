% if home:
// Package ${name} holds the ops of the namespace ${name}, which package ${home} has under other names.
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
% for companion in forwarder.companions:

${companion.doc}
% if companion.result:
${companion.declaration} {
	return ${companion.result}
}
% else:
${companion.declaration}
% endif
% endfor

${forwarder.doc}
${forwarder.declaration} {
	return ${forwarder.call}
}
% endfor
