//! Runs one op. Every wrapper is written in these terms.

use std::ffi::{c_int, CStr};
use std::{ptr, slice, vec};

use crate::c_api::Api;
use crate::library::types::TFE_Op;
use crate::library::{runtime, Owned};
use crate::{Attr, Attrs, Code, Error, Result, Tensor};

/// An op with its inputs, attrs and outputs. Add inputs and outputs in the order of its definition.
#[derive(Debug)]
pub struct Call<'a> {
    pub(crate) op: &'static CStr,
    pub(crate) attrs: Attrs,
    inputs: Vec<(&'static CStr, Vec<&'a Tensor>)>,
    /// The name of each list, and `None` for each single tensor.
    outputs: Vec<Option<&'static CStr>>,
}

impl<'a> Call<'a> {
    pub fn new(op: &'static CStr, attrs: Attrs) -> Self {
        Self { op, attrs, inputs: Vec::new(), outputs: Vec::new() }
    }

    pub fn input(&mut self, name: &'static CStr, tensor: &'a Tensor) {
        self.input_list(name, slice::from_ref(&tensor));
    }

    pub fn input_list(&mut self, name: &'static CStr, tensors: &[&'a Tensor]) {
        self.inputs.push((name, tensors.to_vec()));
    }

    pub fn output(&mut self) {
        self.outputs.push(None);
    }

    pub fn output_list(&mut self, name: &'static CStr) {
        self.outputs.push(Some(name));
    }

    /// Gives an attr this value, unless it has one.
    pub fn attr(&mut self, name: &'static CStr, value: Attr) {
        self.attrs.entry(name).or_insert(value);
    }

    /// Sets a type attr from an input, unless that is an empty list.
    ///
    /// TensorFlow's own inference goes wrong after the first list.
    pub fn infer_dtype(&mut self, attr: &'static CStr, input: &CStr) {
        if let Some(first) = self.tensors(input).first() {
            self.attr(attr, Attr::dtype(first.dtype()));
        }
    }

    /// Sets a list of types from an input.
    pub fn infer_dtypes(&mut self, attr: &'static CStr, input: &CStr) {
        let dtypes = self.tensors(input).iter().map(|tensor| Attr::dtype(tensor.dtype()));
        self.attr(attr, Attr::list(dtypes));
    }

    /// Sets an int attr to the length of an input.
    pub fn infer_int(&mut self, attr: &'static CStr, input: &CStr) {
        self.attr(attr, Attr::int(self.tensors(input).len() as i64));
    }

    pub(crate) fn tensors(&self, input: &CStr) -> &[&'a Tensor] {
        self.inputs.iter().find(|(name, _)| *name == input).map_or(&[], |(_, tensors)| tensors)
    }

    pub fn run(self) -> Result<Outputs> {
        self.execute().map_err(|error| error.within(self.op))
    }

    fn execute(&self) -> Result<Outputs> {
        let runtime = runtime()?;
        let api = &runtime.api;
        let create = |status| unsafe { (api.TFE_NewOp)(runtime.context, self.op.as_ptr(), status) };
        let op = unsafe { Owned::new(api.checked(create)?, api.TFE_DeleteOp) };
        for (name, value) in &self.attrs {
            set_attr(api, &op, name, value).map_err(|error| error.within(name))?;
        }
        for (name, tensors) in &self.inputs {
            add_input(api, &op, name, tensors).map_err(|error| error.within(name))?;
        }
        let lengths = self.outputs.iter().map(|list| match list {
            Some(name) => output_length(api, &op, name).map_err(|error| error.within(name)),
            None => Ok(1),
        });
        let lengths = lengths.collect::<Result<Vec<_>>>()?;
        let tensors = execute(api, &op, lengths.iter().sum())?;
        self.check_variable_is_set(&tensors)?;
        Ok(Outputs { lengths: lengths.into_iter(), tensors: tensors.into_iter() })
    }
}

fn set_attr(api: &Api, op: &Owned<TFE_Op>, name: &CStr, value: &Attr) -> Result<()> {
    let message = value.0.as_ref().map_err(Error::clone)?;
    let (data, size) = (message.as_ptr().cast(), message.len());
    api.checked(|status| unsafe {
        (api.TFE_OpSetAttrValueProto)(op.pointer, name.as_ptr(), data, size, status)
    })
}

/// Checks the input against the op's definition first: TensorFlow crashes on a surplus one, and
/// takes a tensor from the next list when one is too short.
fn add_input(api: &Api, op: &Owned<TFE_Op>, name: &CStr, tensors: &[&Tensor]) -> Result<()> {
    let wanted = api.checked(|status| unsafe {
        (api.TFE_OpGetInputLength)(op.pointer, name.as_ptr(), status)
    })?;
    if usize::try_from(wanted) != Ok(tensors.len()) {
        return Err(Error::invalid(format!("expected {wanted} tensors, not {}", tensors.len())));
    }
    tensors.iter().try_for_each(|tensor| {
        api.checked(|status| unsafe { (api.TFE_OpAddInput)(op.pointer, tensor.pointer(), status) })
    })
}

fn output_length(api: &Api, op: &Owned<TFE_Op>, name: &CStr) -> Result<usize> {
    let length = api.checked(|status| unsafe {
        (api.TFE_OpGetOutputLength)(op.pointer, name.as_ptr(), status)
    })?;
    usize::try_from(length).map_err(|_| Error::invalid(format!("a list cannot be {length} long")))
}

fn execute(api: &'static Api, op: &Owned<TFE_Op>, wanted: usize) -> Result<Vec<Tensor>> {
    let mut count = c_int::try_from(wanted).map_err(|_| Error::invalid("too many outputs"))?;
    let mut handles = vec![ptr::null_mut(); wanted];
    api.checked(|status| unsafe {
        (api.TFE_Execute)(op.pointer, handles.as_mut_ptr(), &mut count, status)
    })?;
    let made = handles.into_iter().take(count as usize).filter(|handle| !handle.is_null());
    let tensors: Vec<_> = made.map(|handle| unsafe { Tensor::adopt(api, handle) }).collect();
    if tensors.len() != wanted {
        let message = format!("TensorFlow gave {} outputs, not {wanted}", tensors.len());
        return Err(Error::new(Code::FailedPrecondition, message));
    }
    Ok(tensors)
}

/// The results of a [`Call`], to take in the order that they were added.
#[derive(Debug)]
pub struct Outputs {
    lengths: vec::IntoIter<usize>,
    tensors: vec::IntoIter<Tensor>,
}

impl Outputs {
    /// # Panics
    ///
    /// If the next output has no tensor.
    pub fn one(&mut self) -> Tensor {
        self.list().pop().expect("an output that was added to the call")
    }

    pub fn list(&mut self) -> Vec<Tensor> {
        let length = self.lengths.next().unwrap_or(0);
        self.tensors.by_ref().take(length).collect()
    }
}
