use std::fmt;

use crate::Code;

/// The result of anything that reaches TensorFlow.
pub type Result<T> = std::result::Result<T, Error>;

/// Declares `Code`, with a variant for each of TensorFlow's error codes.
macro_rules! codes {
    ($($name:ident = $number:literal;)*) => {
        /// The kind of a failure, as TensorFlow classes it. `OutOfRange` also ends a dataset.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($name = $number,)*
        }

        impl Code {
            pub(crate) fn from_number(number: i32) -> Self {
                match number {
                    $($number => Self::$name,)*
                    _ => Self::Unknown,
                }
            }
        }
    };
}

pub(crate) use codes;

/// A failure that TensorFlow reported, or input that it could not have survived.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: Code,
    message: String,
}

impl Error {
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(Code::InvalidArgument, message)
    }

    /// Names the op, input or attr at fault.
    pub(crate) fn within(self, name: &str) -> Self {
        Self::new(self.code, format!("{name}: {}", self.message))
    }

    pub fn code(&self) -> Code {
        self.code
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
