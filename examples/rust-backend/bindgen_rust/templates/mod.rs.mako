//! One function for each op. Where an op has optional attrs, a second one, `_with`, takes them.

// The op definitions decide the signatures, names, defaults and links.
#![allow(deprecated, rustdoc::bare_urls, clippy::disallowed_names, clippy::too_many_arguments)]
#![allow(clippy::should_implement_trait, clippy::approx_constant, clippy::excessive_precision)]
% for letter in letters:

mod ${letter};
pub use ${letter}::*;
% endfor
