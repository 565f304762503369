//! The untyped values that calls, rules and the generated table are made of.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{DataType, Tensor};

/// The value of a shape attr.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape<'a> {
    UnknownRank,
    /// -1 is an unknown size.
    Dims(&'a [i64]),
}

/// A data type is its number, and a shape is the list of its sizes or `None`.
#[derive(Clone, Debug, Default)]
pub(crate) enum Value {
    #[default]
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Bytes(Arc<[u8]>),
    List(Arc<[Value]>),
    Tensor(Tensor),
}

pub(crate) type Attrs = BTreeMap<&'static str, Value>;

impl Value {
    pub fn string(value: impl AsRef<[u8]>) -> Self {
        Self::Bytes(value.as_ref().into())
    }

    pub fn strings(values: &[impl AsRef<[u8]>]) -> Self {
        values.iter().map(Self::string).collect()
    }

    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
    }

    pub fn int(&self) -> i64 {
        match *self {
            Self::Int(number) => number,
            _ => self.float() as i64,
        }
    }

    pub fn index(&self) -> usize {
        self.int() as usize
    }

    pub fn float(&self) -> f64 {
        match *self {
            Self::Bool(flag) => flag.into(),
            Self::Int(number) => number as f64,
            Self::Float(number) => number,
            _ => f64::NAN,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Bytes(bytes) => bytes,
            _ => &[],
        }
    }

    pub fn word(&self) -> &str {
        std::str::from_utf8(self.bytes()).unwrap_or_default()
    }

    /// The items of a list. `None` has none, and any other value is its own one item.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            Self::None => &[],
            single => std::slice::from_ref(single),
        }
    }

    pub fn tensors(&self) -> impl Iterator<Item = &Tensor> {
        self.items().iter().filter_map(|item| match item {
            Self::Tensor(tensor) => Some(tensor),
            _ => None,
        })
    }
}

impl std::ops::Index<usize> for Value {
    type Output = Self;

    fn index(&self, position: usize) -> &Self {
        &self.items()[position]
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::None, Self::None) => true,
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Bytes(a), Self::Bytes(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            _ => self.float() == other.float(),
        }
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}

macro_rules! conversions {
    ($($from:ty: $value:ident => $made:expr;)*) => {$(
        impl From<$from> for Value {
            fn from($value: $from) -> Self {
                $made
            }
        }
    )*};
}

conversions! {
    bool: flag => Self::Bool(flag);
    i64: number => Self::Int(number);
    usize: count => Self::Int(count as i64);
    f32: number => Self::Float(number.into());
    DataType: dtype => Self::Int(dtype.number().into());
    &Tensor: tensor => Self::Tensor(tensor.clone());
    Shape<'_>: shape => match shape {
        Shape::UnknownRank => Self::None,
        Shape::Dims(dims) => dims.into(),
    };
}

impl<T: Copy + Into<Value>> From<&[T]> for Value {
    fn from(items: &[T]) -> Self {
        items.iter().map(|&item| item.into()).collect()
    }
}
