<%! from bindgen.backend import LIBRARY_NAMES, MISSING_LIBRARY_HINT, DType %>\
use crate::library::{functions, types::*};
use crate::{element::data_types, DataType};

pub const LIBRARY_NAMES: &str = "${" ".join(LIBRARY_NAMES)}";
pub const MISSING_LIBRARY_HINT: &str = ${quote(MISSING_LIBRARY_HINT)};

functions! {
% for it in functions:
    fn ${it.name}(${", ".join(map(c_type, it.parameters))})${"" if it.result == "void" else f" -> {c_type(it.result)}"};
% endfor
}

data_types! {
% for dtype in DType:
    ${dtype.name} = ${dtype.value};
% endfor
}
