package tensorflow

// TensorFlowVersion is the release that this SDK was made for. [Version] is that of the library.
const TensorFlowVersion = "${version}"

// OldestVersion is the oldest release of TensorFlow's library that this SDK runs on.
const OldestVersion = "${oldest}"

// The data types, numbered as in TensorFlow.
const (
% for line in dtypes:
	${line}
% endfor
)

var dataTypes = byDataType([]dataTypeInfo{
% for info in infos:
	${info},
% endfor
})

// The status codes. OutOfRange is also the end of a dataset or of a closed queue.
const (
% for line in codes:
	${line}
% endfor
)

var codeNames = [...]string{
% for name in code_names:
	"${name}",
% endfor
}
