//! Opens TensorFlow's C library, and holds the one eager context.

use std::env;
use std::ffi::{c_char, c_int, c_void, CStr, CString, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::OnceLock;

use crate::c_api::{Api, LIBRARY_NAMES, MISSING_LIBRARY_HINT};
use crate::{Code, Error, Result};

/// The types that the prototypes in `c_api` mention.
#[allow(non_camel_case_types)]
pub(crate) mod types {
    pub use std::ffi::{c_char, c_int, c_void};

    pub type TF_Bool = u8;
    pub type TF_Code = c_int;
    pub type TF_DataType = c_int;
    pub type TF_Deallocator = unsafe extern "C" fn(*mut c_void, usize, *mut c_void);

    #[repr(C)]
    pub struct TF_TString([u64; 3]);

    #[repr(C)]
    #[derive(Clone, Copy)]
    pub struct TF_Output {
        pub oper: *mut TF_Operation,
        pub index: c_int,
    }

    macro_rules! opaque {
        ($($name:ident),*) => {$(
            #[repr(C)]
            pub struct $name([u8; 0]);
        )*};
    }

    opaque!(TFE_Context, TFE_ContextOptions, TFE_Op, TFE_TensorHandle);
    opaque!(TF_Function, TF_FunctionOptions, TF_Graph, TF_Operation, TF_OperationDescription);
    opaque!(TF_Library, TF_Status, TF_Tensor);
}

use types::{TFE_Context, TF_Status};

/// Declares `Api`, with a pointer for each prototype.
macro_rules! functions {
    ($(fn $name:ident($($parameter:ty),*) $(-> $result:ty)?;)*) => {
        #[allow(non_snake_case, clippy::type_complexity)]
        pub(crate) struct Api {
            $(pub $name: unsafe extern "C" fn($($parameter),*) $(-> $result)?,)*
        }

        impl Api {
            /// Safety: `find` must give the address of TensorFlow's function of that name.
            pub unsafe fn bind(
                find: impl Fn(&str) -> crate::Result<*mut c_void>,
            ) -> crate::Result<Self> {
                Ok(Self {$(
                    $name: std::mem::transmute::<
                        *mut c_void,
                        unsafe extern "C" fn($($parameter),*) $(-> $result)?,
                    >(find(stringify!($name))?),
                )*})
            }
        }
    };
}

pub(crate) use functions;

const RTLD_LAZY: c_int = 1;

extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    fn dlerror() -> *const c_char;
}

/// A C object and the function that frees it.
pub(crate) struct Owned<T> {
    pub pointer: *mut T,
    delete: unsafe extern "C" fn(*mut T),
}

impl<T> Owned<T> {
    /// Safety: nothing else may free `pointer`, and `delete` must accept it.
    pub unsafe fn new(pointer: *mut T, delete: unsafe extern "C" fn(*mut T)) -> Self {
        Self { pointer, delete }
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        unsafe { (self.delete)(self.pointer) }
    }
}

impl Api {
    /// Runs a C function that reports through a status.
    pub fn checked<T>(&self, function: impl FnOnce(*mut TF_Status) -> T) -> Result<T> {
        let status = unsafe { Owned::new((self.TF_NewStatus)(), self.TF_DeleteStatus) };
        let value = function(status.pointer);
        match unsafe { (self.TF_GetCode)(status.pointer) } {
            0 => Ok(value),
            number => {
                let message = unsafe { CStr::from_ptr((self.TF_Message)(status.pointer)) };
                Err(Error::new(Code::from_number(number), message.to_string_lossy()))
            }
        }
    }
}

pub(crate) struct Runtime {
    pub api: Api,
    pub context: *mut TFE_Context,
}

// SAFETY: an eager context is thread-safe, and this one is never deleted.
unsafe impl Send for Runtime {}
unsafe impl Sync for Runtime {}

pub(crate) fn runtime() -> Result<&'static Runtime> {
    static RUNTIME: OnceLock<Result<Runtime>> = OnceLock::new();
    RUNTIME.get_or_init(start).as_ref().map_err(Error::clone)
}

fn start() -> Result<Runtime> {
    let library = open()?;
    let find = |name: &str| {
        let symbol = c_string(name)?;
        let address = unsafe { dlsym(library, symbol.as_ptr()) };
        (!address.is_null()).then_some(address).ok_or_else(|| missing(&format!("it lacks {name}")))
    };
    unsafe {
        let api = Api::bind(find)?;
        let options = Owned::new((api.TFE_NewContextOptions)(), api.TFE_DeleteContextOptions);
        let context = api.checked(|status| (api.TFE_NewContext)(options.pointer, status))?;
        Ok(Runtime { api, context })
    }
}

fn open() -> Result<*mut c_void> {
    let candidates = match env::var_os("TENSORFLOW_LIBRARY").filter(|path| !path.is_empty()) {
        Some(path) => vec![path],
        None => LIBRARY_NAMES.split(' ').map(Into::into).collect(),
    };
    let mut first_failure = None;
    for candidate in candidates {
        let library = unsafe { dlopen(c_string(&candidate)?.as_ptr(), RTLD_LAZY) };
        if !library.is_null() {
            return Ok(library);
        }
        let failure = unsafe { CStr::from_ptr(dlerror()) };
        first_failure.get_or_insert_with(|| failure.to_string_lossy().into_owned());
    }
    Err(missing(&first_failure.unwrap_or_default()))
}

fn missing(cause: &str) -> Error {
    let message = format!("cannot load TensorFlow's C library: {cause}. {MISSING_LIBRARY_HINT}");
    Error::new(Code::NotFound, message)
}

pub(crate) fn c_string(text: impl AsRef<OsStr>) -> Result<CString> {
    CString::new(text.as_ref().as_bytes())
        .map_err(|_| Error::invalid("a path cannot hold a NUL byte"))
}

/// Registers the ops and kernels of a shared library. This runs the library's code.
pub fn load_op_library(path: impl AsRef<Path>) -> Result<()> {
    let api = &runtime()?.api;
    let path = c_string(path.as_ref())?;
    let library = api.checked(|status| unsafe { (api.TF_LoadLibrary)(path.as_ptr(), status) })?;
    // The library itself stays loaded.
    unsafe { (api.TF_DeleteLibraryHandle)(library) };
    Ok(())
}
