//! What a rule can do besides calling an op.

use crate::call::run_on;
use crate::{rules, Attrs, Code, DataType, Error, Result, Tensor, Value};

pub(crate) fn compute(primitive: &str, arguments: &[Value]) -> Result<Value> {
    use Value::{Float, Int};
    Ok(match (primitive, arguments) {
        ("list", _) => arguments.iter().cloned().collect(),
        ("flatten", [lists]) => lists.items().iter().flat_map(Value::items).cloned().collect(),
        ("item", [list, index]) => {
            let missing = || Error::invalid("an input has too few dimensions or tensors");
            let position = usize::try_from(from_start(list, index)).map_err(|_| missing())?;
            list.items().get(position).ok_or_else(missing)?.clone()
        }
        ("slice", [list, start, stop]) => {
            let length = list.items().len();
            let bound = |given: &Value, otherwise| match given {
                Value::None => otherwise,
                _ => from_start(list, given).clamp(0, length as i64) as usize,
            };
            list.items().iter().take(bound(stop, length)).skip(bound(start, 0)).cloned().collect()
        }
        ("length", [list]) => list.items().len().into(),
        ("range", [count]) => (0..count.int()).map(Int).collect(),
        ("contains", [list, value]) => list.items().contains(value).into(),
        ("product", [list]) => Int(list.items().iter().map(Value::int).fold(1, i64::wrapping_mul)),
        ("is_none", [value]) => value.is_none().into(),
        ("is_list", [value]) => matches!(value, Value::List(_)).into(),
        ("not", [flag]) => (!flag.is_true()).into(),
        ("equal", [a, b]) => (a == b).into(),
        ("less", [Int(a), Int(b)]) => (a < b).into(),
        ("less", [a, b]) => (a.float() < b.float()).into(),
        ("add", [Int(a), Int(b)]) => Int(a.wrapping_add(*b)),
        ("add", [a, b]) => Float(a.float() + b.float()),
        ("subtract", [Int(a), Int(b)]) => Int(a.wrapping_sub(*b)),
        ("subtract", [a, b]) => Float(a.float() - b.float()),
        ("multiply", [Int(a), Int(b)]) => Int(a.wrapping_mul(*b)),
        ("multiply", [a, b]) => Float(a.float() * b.float()),
        ("divide", [a, b]) => Float(a.float() / b.float()),
        ("floor_divide", [a, b]) => {
            let (a, b) = (a.int().wrapping_mul(b.int().signum()), b.int().wrapping_abs());
            Int(a.checked_div_euclid(b).ok_or_else(|| Error::invalid("a size is zero"))?)
        }
        ("split", [text, separator]) => match separator.word() {
            "" => text.bytes().chunks(1).map(Value::string).collect(),
            separator => text.word().split(separator).map(Value::string).collect(),
        },
        ("join", [parts]) => {
            Value::string(parts.items().iter().map(Value::bytes).collect::<Vec<_>>().concat())
        }
        ("dtype", [Value::Tensor(tensor)]) => tensor.dtype().into(),
        ("dims", [Value::Tensor(tensor)]) => tensor.dims()?[..].into(),
        ("constant", [value, dtype]) => constant(value, DataType(dtype.int() as i32))?,
        ("check", [condition, _]) if rules::holds(condition)? => Value::None,
        ("check", [_, message]) => return Err(Error::invalid(message.word())),
        ("fail", [message]) => return Err(Error::new(Code::Unimplemented, message.word())),
        _ => return Err(Error::new(Code::Unimplemented, format!("this SDK has no {primitive}"))),
    })
}

fn from_start(list: &Value, index: &Value) -> i64 {
    index.int() + if index.int() < 0 { list.items().len() as i64 } else { 0 }
}

fn constant(value: &Value, dtype: DataType) -> Result<Value> {
    let (mut dims, mut elements) = (Vec::new(), vec![value]);
    while let Some(Value::List(first)) = elements.first() {
        dims.push(first.len() as i64);
        elements = elements.iter().flat_map(|row| row.items()).collect();
    }
    let tensor = if dtype == DataType::STRING {
        Tensor::from_strings(&dims, &elements.iter().map(|it| it.bytes()).collect::<Vec<_>>())?
    } else if elements.iter().any(|it| matches!(it, Value::Float(_))) {
        Tensor::new(&dims, &elements.iter().map(|it| it.float()).collect::<Vec<_>>())?
    } else {
        Tensor::new(&dims, &elements.iter().map(|it| it.int()).collect::<Vec<_>>())?
    };
    if tensor.dtype() == dtype {
        return Ok(Value::Tensor(tensor));
    }
    run_on("Cast", &tensor, Attrs::from([("DstT", dtype.into())]))
}
