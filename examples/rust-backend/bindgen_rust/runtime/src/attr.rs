//! Attr values, as the `AttrValue` messages that TensorFlow takes.

use std::collections::BTreeMap;
use std::ffi::CStr;

use crate::{DataType, Result, Tensor};

/// The value of a shape attr.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape<'a> {
    UnknownRank,
    /// -1 is an unknown size.
    Dims(&'a [i64]),
}

/// The value of an attr. If it cannot be sent, the call that uses it returns the error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attr(pub(crate) Result<Vec<u8>>);

/// Attr values by name.
pub type Attrs = BTreeMap<&'static CStr, Attr>;

// The fields of an `AttrValue`. Its list numbers them alike.
const LIST: u8 = 1;
const STRING: u8 = 2;
const INT: u8 = 3;
const FLOAT: u8 = 4;
const BOOL: u8 = 5;
const TYPE: u8 = 6;
const SHAPE: u8 = 7;
const TENSOR: u8 = 8;

impl Attr {
    pub fn string(value: impl AsRef<[u8]>) -> Self {
        Self(Ok(bytes_field(STRING, value.as_ref())))
    }

    pub fn int(value: i64) -> Self {
        Self(Ok(int_field(INT, value)))
    }

    pub fn float(value: f32) -> Self {
        Self(Ok([&[(FLOAT << 3) | 5][..], &value.to_le_bytes()].concat()))
    }

    pub fn bool(value: bool) -> Self {
        Self(Ok(int_field(BOOL, value.into())))
    }

    pub fn dtype(value: DataType) -> Self {
        Self(Ok(int_field(TYPE, value.number().into())))
    }

    pub fn shape(value: Shape<'_>) -> Self {
        Self(Ok(bytes_field(SHAPE, &shape_message(value))))
    }

    pub fn tensor(value: &Tensor) -> Self {
        Self(tensor_message(value).map(|message| bytes_field(TENSOR, &message)))
    }

    pub fn strings(values: &[impl AsRef<[u8]>]) -> Self {
        Self::list(values.iter().map(Self::string))
    }

    pub fn ints(values: &[i64]) -> Self {
        Self::list(values.iter().copied().map(Self::int))
    }

    pub fn floats(values: &[f32]) -> Self {
        Self::list(values.iter().copied().map(Self::float))
    }

    pub fn bools(values: &[bool]) -> Self {
        Self::list(values.iter().copied().map(Self::bool))
    }

    pub fn dtypes(values: &[DataType]) -> Self {
        Self::list(values.iter().copied().map(Self::dtype))
    }

    pub fn shapes(values: &[Shape<'_>]) -> Self {
        Self::list(values.iter().copied().map(Self::shape))
    }

    pub fn tensors(values: &[&Tensor]) -> Self {
        Self::list(values.iter().copied().map(Self::tensor))
    }

    pub(crate) fn list(items: impl Iterator<Item = Self>) -> Self {
        let fields: Result<Vec<_>> = items.map(|item| item.0).collect();
        Self(fields.map(|fields| bytes_field(LIST, &fields.concat())))
    }
}

/// A `TensorShapeProto`.
fn shape_message(shape: Shape<'_>) -> Vec<u8> {
    match shape {
        Shape::UnknownRank => int_field(3, 1),
        Shape::Dims(dims) => {
            dims.iter().flat_map(|&size| bytes_field(2, &int_field(1, size))).collect()
        }
    }
}

/// A `TensorProto`.
fn tensor_message(tensor: &Tensor) -> Result<Vec<u8>> {
    let mut message = int_field(1, tensor.dtype().number().into());
    message.extend(bytes_field(2, &shape_message(Shape::Dims(&tensor.dims()?))));
    if tensor.dtype() == DataType::STRING {
        message.extend(tensor.to_strings()?.iter().flat_map(|string| bytes_field(8, string)));
    } else {
        message.extend(bytes_field(4, &tensor.to_bytes()?));
    }
    Ok(message)
}

fn int_field(number: u8, value: i64) -> Vec<u8> {
    with_varint(number << 3, value as u64)
}

fn bytes_field(number: u8, content: &[u8]) -> Vec<u8> {
    let mut field = with_varint((number << 3) | 2, content.len() as u64);
    field.extend(content);
    field
}

fn with_varint(tag: u8, mut value: u64) -> Vec<u8> {
    let mut bytes = vec![tag];
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}
