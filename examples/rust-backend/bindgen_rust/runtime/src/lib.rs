//! TensorFlow's ops, run eagerly.
//!
//! Each op is a function in [`ops`] that takes and returns [`Tensor`]s. TensorFlow's C library is
//! opened on first use: the file in `TENSORFLOW_LIBRARY`, or else the system's `libtensorflow`.

mod attr;
mod c_api;
mod call;
mod element;
mod error;
mod library;
pub mod ops;
mod resource;
mod storage;
mod tensor;

pub use attr::{Attr, Attrs, Shape};
pub use call::{Call, Outputs};
pub use element::{DataType, Element};
pub use error::{Code, Error, Result};
pub use library::load_op_library;
pub use tensor::Tensor;
