//! Attr values, as the `AttrValue` messages that TensorFlow takes.

use crate::c_api::*;
use crate::{DataType, Error, Result, Tensor, Value};

/// `kind` is the table's word for the attr's type.
pub(crate) fn encode(value: &Value, kind: &str, is_list: bool) -> Result<Vec<u8>> {
    if is_list {
        // The list inside an `AttrValue` numbers its fields alike.
        let items = value.items().iter().map(|item| encode(item, kind, false));
        return Ok(bytes_field(ATTR_VALUE_LIST, &items.collect::<Result<Vec<_>>>()?.concat()));
    }
    Ok(match (kind, value) {
        ("string", _) => bytes_field(ATTR_VALUE_S, value.bytes()),
        ("int", _) => int_field(ATTR_VALUE_I, value.int()),
        ("bool", _) => int_field(ATTR_VALUE_B, value.int()),
        ("type", _) => int_field(ATTR_VALUE_TYPE, value.int()),
        ("float", _) => {
            [&[(ATTR_VALUE_F << 3) as u8 | 5][..], &(value.float() as f32).to_le_bytes()].concat()
        }
        ("shape", _) => bytes_field(ATTR_VALUE_SHAPE, &shape_message(value)),
        ("tensor", Value::Tensor(tensor)) => {
            bytes_field(ATTR_VALUE_TENSOR, &tensor_message(&spelled_out(tensor)?))
        }
        ("tensor", _) => bytes_field(ATTR_VALUE_TENSOR, &tensor_message(value)),
        _ => return Err(Error::invalid(format!("this SDK cannot send a {kind}"))),
    })
}

fn shape_message(shape: &Value) -> Vec<u8> {
    if shape.is_none() {
        return int_field(TENSOR_SHAPE_PROTO_UNKNOWN_RANK, 1);
    }
    let sizes = shape.items().iter().map(|size| int_field(DIM_SIZE, size.int()));
    sizes.flat_map(|size| bytes_field(TENSOR_SHAPE_PROTO_DIM, &size)).collect()
}

/// A tensor as the table writes one: its data type, sizes, bytes and strings.
fn spelled_out(tensor: &Tensor) -> Result<Value> {
    let (bytes, strings) = match tensor.dtype() {
        DataType::STRING => (Vec::new(), tensor.to_strings()?),
        _ => (tensor.to_bytes()?, Vec::new()),
    };
    let (dtype, dims) = (tensor.dtype().into(), tensor.dims()?[..].into());
    Ok([dtype, dims, Value::string(bytes), Value::strings(&strings)].into_iter().collect())
}

fn tensor_message(tensor: &Value) -> Vec<u8> {
    let mut message = int_field(TENSOR_PROTO_DTYPE, tensor[0].int());
    message.extend(bytes_field(TENSOR_PROTO_TENSOR_SHAPE, &shape_message(&tensor[1])));
    message.extend(bytes_field(TENSOR_PROTO_TENSOR_CONTENT, tensor[2].bytes()));
    let strings = tensor[3].items().iter();
    message.extend(strings.flat_map(|it| bytes_field(TENSOR_PROTO_STRING_VAL, it.bytes())));
    message
}

fn int_field(number: usize, value: i64) -> Vec<u8> {
    with_varint(number << 3, value as u64)
}

fn bytes_field(number: usize, content: &[u8]) -> Vec<u8> {
    let mut field = with_varint((number << 3) | 2, content.len() as u64);
    field.extend(content);
    field
}

fn with_varint(tag: usize, mut value: u64) -> Vec<u8> {
    let mut bytes = vec![tag as u8];
    while value >= 0x80 {
        bytes.push(value as u8 | 0x80);
        value >>= 7;
    }
    bytes.push(value as u8);
    bytes
}
