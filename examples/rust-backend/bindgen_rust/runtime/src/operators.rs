//! Rust's operators on references to tensors. Each gives a `Result`, as a wrapper does.

use std::ops;

use crate::{rules, Result, Tensor, Value};

fn apply(routine: &str, operands: &[Value]) -> Result<Tensor> {
    Ok(rules::invoke(routine, operands)?.tensors().next().expect("one tensor").clone())
}

macro_rules! operators {
    ($($operator:ident::$method:ident($($other:ident)?) => $word:literal;)*) => {$(
        impl ops::$operator for &Tensor {
            type Output = Result<Tensor>;

            fn $method(self $(, $other: Self)?) -> Result<Tensor> {
                apply(concat!("operator_", $word), &[self.into() $(, $other.into())?])
            }
        }
    )*};
}

operators! {
    Add::add(other) => "add";
    Sub::sub(other) => "subtract";
    Mul::mul(other) => "multiply";
    Div::div(other) => "divide";
    Rem::rem(other) => "modulo";
    BitAnd::bitand(other) => "and";
    BitOr::bitor(other) => "or";
    BitXor::bitxor(other) => "xor";
    Shl::shl(other) => "left_shift";
    Shr::shr(other) => "right_shift";
    Neg::neg() => "negate";
    Not::not() => "invert";
}
