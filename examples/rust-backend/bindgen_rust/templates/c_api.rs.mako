<%! from bindgen import backend as core %>\
use crate::{element::data_types, error::codes, library::functions, library::types::*, DataType};

pub const LIBRARY_NAMES: &str = "${" ".join(core.LIBRARY_NAMES)}";
pub const MISSING_LIBRARY_HINT: &str = ${quote(core.MISSING_LIBRARY_HINT)};
% for name, number in core.named_numbers("AttrValue", "Dim", "TensorProto", "TensorShapeProto").items():
pub const ${name}: usize = ${number};
% endfor

functions! {
% for it in functions:
    fn ${it.name}(${", ".join(map(c_type, it.parameters))})${"" if it.result == "void" else f" -> {c_type(it.result)}"};
% endfor
}

data_types! {
% for it in core.DType:
    ${it.name} = ${it.value}, ${str(it.family == "handle").lower()}, ${str(it.carries_gradient).lower()};
% endfor
}

codes! {
${"".join(f"    {core.pascal(it.name.lower())} = {it.value};\n" for it in core.ErrorCode if it)}}
