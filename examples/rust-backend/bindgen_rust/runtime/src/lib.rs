//! TensorFlow's ops, run eagerly.
//!
//! Each op is a function in [`ops`] that takes and returns [`Tensor`]s. TensorFlow's C library is
//! opened on first use: the file in `TENSORFLOW_LIBRARY`, or else the system's `libtensorflow`.

// Which parts of the runtime are used depends on the selected ops.
#![allow(dead_code)]

#[rustfmt::skip]
#[allow(deprecated)]
mod aliases;
mod attr;
mod c_api;
mod call;
mod element;
mod error;
mod execute;
mod function;
mod library;
mod operators;
#[macro_use]
mod options;
/// One function for each op. Where an op has optional attrs, a second one, `_with`, takes them.
#[allow(unused_imports)]
pub mod ops {
    pub use crate::aliases::*;
    pub use crate::wrappers::*;
}
mod primitives;
mod resource;
mod rules;
mod storage;
mod table;
mod tape;
mod tensor;
mod value;
// The op definitions decide the signatures, names, defaults and links.
#[allow(deprecated, rustdoc::bare_urls, clippy::disallowed_names, clippy::too_many_arguments)]
#[allow(clippy::should_implement_trait)]
mod wrappers;

pub use c_api::Code;
use call::Call;
pub use element::{DataType, Element};
pub use error::{Error, Result};
pub use library::load_op_library;
pub use tape::Tape;
pub use tensor::Tensor;
pub use value::Shape;
use value::{Attrs, Value};
