//! The memory of a tensor, while Rust fills or reads it.

use std::alloc::{self, Layout};
use std::mem::size_of;
use std::{ptr, slice};

use crate::c_api::{Api, MAX_RANK};
use crate::library::types::{c_int, c_void, TF_TString, TF_Tensor};
use crate::library::{runtime, Owned};
use crate::{Code, DataType, Error, Result};

/// Kernels end the process on a buffer that is aligned to less.
const ALIGNMENT: usize = 64;

pub(crate) struct Storage {
    pub api: &'static Api,
    pub tensor: Owned<TF_Tensor>,
}

impl Storage {
    /// Safety: the caller must own `tensor`.
    pub unsafe fn adopt(api: &'static Api, tensor: *mut TF_Tensor) -> Self {
        Self { api, tensor: Owned::new(tensor, api.TF_DeleteTensor) }
    }

    /// A tensor of `size` bytes, which `fill` writes.
    pub fn of_bytes(
        dtype: DataType,
        dims: &[i64],
        size: usize,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<Self> {
        let api = &runtime()?.api;
        if element_count(dims)?.checked_mul(element_size(dtype)?) != Some(size) {
            let message = format!("{size} bytes do not fit a {dtype:?} tensor of shape {dims:?}");
            return Err(Error::invalid(message));
        }
        let data = allocate(size)?;
        // SAFETY: `data` holds `size` zeroed bytes, and the shape was checked.
        unsafe {
            let storage = Self::wrap(api, dtype, dims, data, size, free_bytes);
            fill(slice::from_raw_parts_mut(data, size));
            Ok(storage)
        }
    }

    pub fn of_strings(dims: &[i64], strings: &[&[u8]]) -> Result<Self> {
        let api = &runtime()?.api;
        check_count(dims, strings.len())?;
        let size = strings.len() * size_of::<TF_TString>();
        let data = allocate(size)?;
        // SAFETY: `data` has room for every string, and the shape was checked.
        unsafe {
            for (index, string) in strings.iter().enumerate() {
                let element = data.cast::<TF_TString>().add(index);
                (api.TF_StringInit)(element);
                (api.TF_StringCopy)(element, string.as_ptr().cast(), string.len());
            }
            Ok(Self::wrap(api, DataType::STRING, dims, data, size, free_strings))
        }
    }

    unsafe fn wrap(
        api: &'static Api,
        dtype: DataType,
        dims: &[i64],
        data: *mut u8,
        size: usize,
        free: unsafe extern "C" fn(*mut c_void, usize, *mut c_void),
    ) -> Self {
        let (rank, data) = (dims.len() as c_int, data.cast());
        let context = ptr::from_ref(api).cast_mut().cast();
        let tensor = (api.TF_NewTensor)(dtype.0, dims.as_ptr(), rank, data, size, free, context);
        Self::adopt(api, tensor)
    }

    /// Safety: the tensor's memory must be valid as `T`s.
    unsafe fn items<T>(&self) -> &[T] {
        match (self.api.TF_TensorByteSize)(self.tensor.pointer) / size_of::<T>() {
            // An empty tensor may have no buffer at all.
            0 => &[],
            count => {
                slice::from_raw_parts((self.api.TF_TensorData)(self.tensor.pointer).cast(), count)
            }
        }
    }

    pub fn bytes(&self) -> &[u8] {
        unsafe { self.items() }
    }

    /// Safety: the tensor must hold strings.
    pub unsafe fn strings(&self) -> Vec<Vec<u8>> {
        let copy = |element: &TF_TString| match (self.api.TF_StringGetSize)(element) {
            0 => Vec::new(),
            size => {
                let data = (self.api.TF_StringGetDataPointer)(element);
                slice::from_raw_parts(data.cast(), size).to_vec()
            }
        };
        self.items().iter().map(copy).collect()
    }
}

/// Refuses the shapes for which TensorFlow would end the process.
fn element_count(dims: &[i64]) -> Result<usize> {
    let extent = dims.iter().try_fold(1_i64, |product, &size| product.checked_mul(size.max(1)));
    if dims.len() > MAX_RANK || dims.iter().any(|&size| size < 0) || extent.is_none() {
        return Err(Error::invalid(format!("no tensor can have the shape {dims:?}")));
    }
    Ok(dims.iter().product::<i64>() as usize)
}

pub(crate) fn check_count(dims: &[i64], count: usize) -> Result<()> {
    if element_count(dims)? != count {
        return Err(Error::invalid(format!("{count} values do not fit the shape {dims:?}")));
    }
    Ok(())
}

pub(crate) fn element_size(dtype: DataType) -> Result<usize> {
    match unsafe { (runtime()?.api.TF_DataTypeSize)(dtype.0) } {
        0 => Err(Error::invalid(format!("a {dtype:?} tensor has no plain bytes"))),
        size => Ok(size),
    }
}

fn layout(size: usize) -> Layout {
    Layout::from_size_align(size.max(1), ALIGNMENT).expect("the size of data that is in memory")
}

fn allocate(size: usize) -> Result<*mut u8> {
    let data = unsafe { alloc::alloc_zeroed(layout(size)) };
    if data.is_null() {
        return Err(Error::new(Code::ResourceExhausted, format!("cannot allocate {size} bytes")));
    }
    Ok(data)
}

unsafe extern "C" fn free_bytes(data: *mut c_void, size: usize, _: *mut c_void) {
    alloc::dealloc(data.cast(), layout(size));
}

/// TensorFlow frees no strings in a buffer that it did not make.
unsafe extern "C" fn free_strings(data: *mut c_void, size: usize, api: *mut c_void) {
    for index in 0..size / size_of::<TF_TString>() {
        ((*api.cast::<Api>()).TF_StringDealloc)(data.cast::<TF_TString>().add(index));
    }
    free_bytes(data, size, api);
}
