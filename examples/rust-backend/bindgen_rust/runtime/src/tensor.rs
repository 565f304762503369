use std::fmt;
use std::sync::Arc;

use crate::c_api::Api;
use crate::library::types::TFE_TensorHandle;
use crate::library::Owned;
use crate::resource::Owner;
use crate::storage::{check_count, element_size, Storage};
use crate::{DataType, Element, Error, Result};

/// An immutable tensor. Clones share its memory, which is freed with the last of them.
#[derive(Clone)]
pub struct Tensor {
    handle: Arc<Handle>,
    pub(crate) owner: Option<Arc<Owner>>,
}

struct Handle {
    api: &'static Api,
    owned: Owned<TFE_TensorHandle>,
}

// SAFETY: TensorFlow's handles are thread-safe.
unsafe impl Send for Handle {}
unsafe impl Sync for Handle {}

impl Tensor {
    /// A tensor with a copy of `values`, which are in row-major order.
    pub fn new<T: Element>(dims: &[i64], values: &[T]) -> Result<Self> {
        check_count(dims, values.len())?;
        let size = element_size(T::DATA_TYPE)?;
        let fill = |bytes: &mut [u8]| {
            bytes.chunks_exact_mut(size).zip(values).for_each(|(slot, value)| value.write(slot));
        };
        Self::holding(Storage::of_bytes(T::DATA_TYPE, dims, values.len() * size, fill)?)
    }

    pub fn scalar<T: Element>(value: T) -> Result<Self> {
        Self::new(&[], &[value])
    }

    /// A tensor of any type of fixed size, such as `HALF`, from its elements' bytes.
    pub fn from_bytes(dtype: DataType, dims: &[i64], content: &[u8]) -> Result<Self> {
        let fill = |bytes: &mut [u8]| bytes.copy_from_slice(content);
        Self::holding(Storage::of_bytes(dtype, dims, content.len(), fill)?)
    }

    /// A tensor of strings, which need not be UTF-8.
    pub fn from_strings(dims: &[i64], strings: &[impl AsRef<[u8]>]) -> Result<Self> {
        let strings: Vec<&[u8]> = strings.iter().map(AsRef::as_ref).collect();
        Self::holding(Storage::of_strings(dims, &strings)?)
    }

    pub fn dtype(&self) -> DataType {
        DataType(unsafe { (self.handle.api.TFE_TensorHandleDataType)(self.pointer()) })
    }

    pub fn dims(&self) -> Result<Vec<i64>> {
        let (api, handle) = (self.handle.api, self.pointer());
        let rank = |status| unsafe { (api.TFE_TensorHandleNumDims)(handle, status) };
        let size = |axis, status| unsafe { (api.TFE_TensorHandleDim)(handle, axis, status) };
        (0..api.checked(rank)?).map(|axis| api.checked(|status| size(axis, status))).collect()
    }

    /// The elements in row-major order. `T` must be the tensor's own type.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        self.require(T::DATA_TYPE)?;
        let size = element_size(T::DATA_TYPE)?;
        Ok(self.storage()?.bytes().chunks_exact(size).map(T::read).collect())
    }

    /// The elements' bytes, for any type of fixed size.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        element_size(self.dtype())?;
        Ok(self.storage()?.bytes().to_vec())
    }

    pub fn to_strings(&self) -> Result<Vec<Vec<u8>>> {
        self.require(DataType::STRING)?;
        Ok(unsafe { self.storage()?.strings() })
    }

    fn require(&self, wanted: DataType) -> Result<()> {
        match self.dtype() {
            dtype if dtype == wanted => Ok(()),
            dtype => Err(Error::invalid(format!("the tensor holds {dtype:?}, not {wanted:?}"))),
        }
    }

    fn holding(storage: Storage) -> Result<Self> {
        let (api, tensor) = (storage.api, storage.tensor.pointer);
        let handle = api.checked(|status| unsafe { (api.TFE_NewTensorHandle)(tensor, status) })?;
        Ok(unsafe { Self::adopt(api, handle) })
    }

    fn storage(&self) -> Result<Storage> {
        let (api, handle) = (self.handle.api, self.pointer());
        unsafe {
            let tensor = api.checked(|status| (api.TFE_TensorHandleResolve)(handle, status))?;
            Ok(Storage::adopt(api, tensor))
        }
    }

    /// Safety: the caller must own `handle`.
    pub(crate) unsafe fn adopt(api: &'static Api, handle: *mut TFE_TensorHandle) -> Self {
        let owned = Owned::new(handle, api.TFE_DeleteTensorHandle);
        Self { handle: Arc::new(Handle { api, owned }), owner: None }
    }

    pub(crate) fn owned_by(&self, owner: Option<Arc<Owner>>) -> Self {
        Self { handle: self.handle.clone(), owner }
    }

    /// The same for clones, and different for all other live tensors.
    pub(crate) fn id(&self) -> usize {
        Arc::as_ptr(&self.handle) as usize
    }

    pub(crate) fn pointer(&self) -> *mut TFE_TensorHandle {
        self.handle.owned.pointer
    }
}

impl fmt::Debug for Tensor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dims() {
            Ok(dims) => write!(formatter, "Tensor({:?}, {dims:?})", self.dtype()),
            Err(error) => write!(formatter, "Tensor({:?}, {error})", self.dtype()),
        }
    }
}
