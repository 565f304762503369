/// Declares the type that holds an op's optional attrs. Its setters are generated.
#[allow(unused_macros)]
macro_rules! options {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default)]
        #[must_use]
        pub struct $name(crate::Attrs);

        impl $name {
            /// Every attr at its default.
            pub fn new() -> Self {
                Self::default()
            }
        }
    };
}
