//! Hands one op to TensorFlow.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{c_int, CString};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ptr;
use std::sync::Mutex;

use crate::c_api::{Api, MAX_ATTR_SETS, MAX_OUTPUTS};
use crate::function::Function;
use crate::library::{c_string, runtime, Owned};
use crate::table::{self, entry};
use crate::{attr, Call, Code, Error, Result, Tensor, Value};

/// Each attr's name and `AttrValue`.
pub(crate) type Messages = Vec<(CString, Vec<u8>)>;

/// The call's outputs. All of its attrs must be set.
pub(crate) fn execute(call: &Call) -> Result<Vec<Value>> {
    let plan = entry(call.op)?;
    let mut messages = Messages::new();
    for attr in plan[table::ATTRS].items() {
        let name = attr[0].word();
        if let Some(value) = call.attrs.get(name) {
            let message = attr::encode(value, attr[1].word(), attr[2].is_true());
            messages.push((c_string(name)?, message.map_err(|error| error.within(name))?));
        }
    }
    let counts = plan[table::OUTPUTS].items().iter().map(|counter| count(call, plan, counter));
    let counts = counts.collect::<Result<Vec<_>>>()?;
    let mut tensors = run(call, plan, messages, counts.iter().sum())?.into_iter();
    let outputs = plan[table::OUTPUTS].items().iter().zip(counts).map(|(counter, count)| {
        let mut taken = tensors.by_ref().take(count).map(Value::Tensor);
        match counter {
            Value::None => taken.next().unwrap_or_default(),
            _ => taken.collect(),
        }
    });
    Ok(outputs.collect())
}

fn count(call: &Call, plan: &Value, counter: &Value) -> Result<usize> {
    let attr = plan[table::ATTRS].items().iter().find(|attr| attr[0] == *counter);
    match attr.map(|attr| call.value_of(attr)) {
        None => Ok(1),
        Some(Value::Int(count)) if !(0..=MAX_OUTPUTS as i64).contains(&count) => {
            Err(Error::invalid(format!("a list cannot be {count} long")))
        }
        Some(Value::Int(count)) => Ok(count as usize),
        Some(list) => Ok(list.items().len()),
    }
}

fn run(call: &Call, plan: &Value, messages: Messages, wanted: usize) -> Result<Vec<Tensor>> {
    let runtime = runtime()?;
    let (api, name) = (&runtime.api, c_string(call.op)?);
    let new_op = |name: &CString| unsafe {
        let op = api.checked(|status| (api.TFE_NewOp)(runtime.context, name.as_ptr(), status))?;
        Ok::<_, Error>(Owned::new(op, api.TFE_DeleteOp))
    };
    let mut op = new_op(&name)?;
    for (name, message) in &messages {
        let (data, size) = (message.as_ptr().cast(), message.len());
        api.checked(|status| unsafe {
            (api.TFE_OpSetAttrValueProto)(op.pointer, name.as_ptr(), data, size, status)
        })?;
    }
    // TensorFlow crashes on a surplus input, and takes from the next list when one is too short.
    for (arg, input) in plan[table::INPUTS].items().iter().zip(&call.inputs) {
        let (name, given) = (c_string(arg[0].word())?, input.tensors().count());
        let length =
            |status| unsafe { (api.TFE_OpGetInputLength)(op.pointer, name.as_ptr(), status) };
        let expected = api.checked(length)?;
        if usize::try_from(expected) != Ok(given) {
            let message = format!("expected {expected} tensors, not {given}");
            return Err(Error::invalid(message).within(arg[0].word()));
        }
    }
    let function = match has_too_many_kernels(api, call.op, &name, &messages) {
        true => Some(Function::around(call, plan, &messages)?),
        false => None,
    };
    if let Some(function) = &function {
        op = new_op(&function.name)?;
    }
    for tensor in call.inputs.iter().flat_map(Value::tensors) {
        api.checked(|status| unsafe {
            (api.TFE_OpAddInput)(op.pointer, tensor.pointer(), status)
        })?;
    }
    let (mut handles, mut count) = (vec![ptr::null_mut(); wanted], wanted as c_int);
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

/// TensorFlow keeps a kernel for each set of attrs, but frees those of a function that is removed.
fn has_too_many_kernels(api: &Api, op: &'static str, name: &CString, attrs: &Messages) -> bool {
    static SEEN: Mutex<BTreeMap<&str, BTreeSet<u64>>> = Mutex::new(BTreeMap::new());
    let mut hasher = DefaultHasher::new();
    attrs.hash(&mut hasher);
    let mut seen = SEEN.lock().expect("no holder panics");
    let sets = seen.entry(op).or_default();
    if sets.len() < MAX_ATTR_SETS {
        sets.insert(hasher.finish());
    }
    !sets.contains(&hasher.finish())
        && api.checked(|status| unsafe { (api.TF_OpIsStateful)(name.as_ptr(), status) }) == Ok(0)
}
