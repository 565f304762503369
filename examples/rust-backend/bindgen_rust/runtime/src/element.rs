use std::fmt;

/// The type of a tensor's elements. Its constants, such as `DataType::FLOAT`, are TensorFlow's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DataType(pub(crate) i32);

/// Declares a constant for each data type.
macro_rules! data_types {
    ($($name:ident = $number:literal, $is_handle:literal, $carries_gradient:literal;)*) => {
        impl DataType {
            $(pub const $name: Self = Self($number);)*

            pub(crate) fn is_handle(self) -> bool {
                [$(($number, $is_handle),)*].contains(&(self.0, true))
            }

            pub(crate) fn carries_gradient(self) -> bool {
                [$(($number, $carries_gradient),)*].contains(&(self.0, true))
            }

            pub(crate) fn label(self) -> Option<&'static str> {
                match self.0 {
                    $($number => Some(stringify!($name)),)*
                    _ => None,
                }
            }
        }
    };
}

pub(crate) use data_types;

impl DataType {
    /// The type with this number in TensorFlow's C API.
    pub fn from_number(number: i32) -> Option<Self> {
        Self(number).label().map(|_| Self(number))
    }

    pub fn number(self) -> i32 {
        self.0
    }
}

impl fmt::Debug for DataType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.label() {
            Some(label) => formatter.write_str(label),
            None => write!(formatter, "data type {}", self.0),
        }
    }
}

/// A Rust type that tensors hold. Other data types go in and out as bytes or strings.
pub trait Element: Copy {
    const DATA_TYPE: DataType;

    /// Fills `bytes`, which has the size of one element.
    fn write(self, bytes: &mut [u8]);

    /// Reads `bytes`, which has the size of one element.
    fn read(bytes: &[u8]) -> Self;
}

macro_rules! numbers {
    ($($number:ty => $dtype:ident),*) => {$(
        impl Element for $number {
            const DATA_TYPE: DataType = DataType::$dtype;

            #[inline]
            fn write(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_ne_bytes());
            }

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                Self::from_ne_bytes(bytes.try_into().expect("the bytes of one element"))
            }
        }
    )*};
}

numbers!(f32 => FLOAT, f64 => DOUBLE);
numbers!(i8 => INT8, i16 => INT16, i32 => INT32, i64 => INT64);
numbers!(u8 => UINT8, u16 => UINT16, u32 => UINT32, u64 => UINT64);

impl Element for bool {
    const DATA_TYPE: DataType = DataType::BOOL;

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        bytes[0] = self.into();
    }

    #[inline]
    fn read(bytes: &[u8]) -> Self {
        bytes[0] != 0
    }
}
