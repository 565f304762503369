//! Keeps the resources of separate calls apart, and frees each once no tensor can reach it.

use std::collections::hash_map::RandomState;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};

use crate::call::run_on;
use crate::table::{self, entry};
use crate::{Attrs, Call, DataType, Result, Tensor, Value};

/// Names to use again, since TensorFlow keeps a kernel for each name that it sees.
static FREE_NAMES: Mutex<Vec<Value>> = Mutex::new(Vec::new());

/// The op that frees a resource, and the name that was made up for it, if any.
pub(crate) struct Naming(&'static str, Value);

/// Lives for as long as some tensor can reach a resource.
#[derive(Default)]
pub(crate) struct Owner {
    resource: Option<(Tensor, Naming)>,
    others: Mutex<Vec<Arc<Owner>>>,
}

impl Drop for Owner {
    fn drop(&mut self) {
        if let Some((handle, Naming(freed_by, name))) = self.resource.take() {
            // This fails if the program has freed the resource itself.
            if run_on(freed_by, &handle, Attrs::new()).is_ok() && !name.is_none() {
                FREE_NAMES.lock().expect("no holder panics").push(name);
            }
        }
    }
}

/// Makes the call create a resource of its own, unless the caller asked for sharing.
pub(crate) fn make_distinct(call: &mut Call, facts: &'static Value) -> Result<Option<Naming>> {
    let [name_attr, unless, twin, anonymous_name, freed_by] = facts.items() else {
        return Ok(None);
    };
    let attrs = entry(call.op)?[table::ATTRS].items();
    let value = |name: &Value| attrs.iter().find(|it| it[0] == *name).map(|it| call.value_of(it));
    let is_named = value(name_attr).is_some_and(|name| !name.bytes().is_empty());
    if is_named || value(unless).is_some_and(|shares| shares.is_true()) {
        return Ok(None);
    }
    let mut name = Value::None;
    if !twin.is_none() {
        call.op = twin.word();
    } else if !name_attr.is_none() {
        name = if anonymous_name.is_none() { fresh_name() } else { anonymous_name.clone() };
        call.attr(name_attr.word(), name.clone());
    }
    Ok((!freed_by.is_none()).then(|| Naming(freed_by.word(), name)))
}

fn fresh_name() -> Value {
    // Each `RandomState` has keys of its own, which start from the system's randomness.
    let random = || RandomState::new().hash_one(());
    let used = FREE_NAMES.lock().expect("no holder panics").pop();
    used.unwrap_or_else(|| Value::string(format!("{:016x}{:016x}", random(), random())))
}

/// A handle among the outputs may hold any handle of the inputs, and so may a resource that the
/// op takes first, as a queue does.
pub(crate) fn keep_alive(call: &mut Call, mut naming: Option<Naming>) {
    let inputs = || call.inputs.iter().flat_map(Value::tensors);
    let mut owners = Vec::new();
    inputs().filter_map(|it| it.owner.as_ref()).for_each(|owner| add(&mut owners, owner));
    if inputs().next().is_some_and(|it| it.dtype() == DataType::RESOURCE && it.owner.is_some()) {
        let mut kept = owners[0].others.lock().expect("no holder panics");
        owners[1..].iter().for_each(|owner| add(&mut kept, owner));
    }
    let mut adopt = |tensor: &Tensor| {
        let is_resource = tensor.dtype() == DataType::RESOURCE;
        let resource = is_resource.then(|| naming.take()).flatten().map(|it| (tensor.clone(), it));
        let owner = match (resource, &owners[..]) {
            _ if !tensor.dtype().is_handle() => None,
            (None, []) if !is_resource => None,
            (None, [only]) => Some(only.clone()),
            (resource, _) => Some(Arc::new(Owner { resource, others: owners.clone().into() })),
        };
        Value::Tensor(tensor.owned_by(owner))
    };
    for output in &mut call.outputs {
        *output = match &*output {
            Value::Tensor(tensor) => adopt(tensor),
            list => list.tensors().map(&mut adopt).collect(),
        };
    }
}

fn add(owners: &mut Vec<Arc<Owner>>, owner: &Arc<Owner>) {
    if !owners.iter().any(|known| Arc::ptr_eq(known, owner)) {
        owners.push(owner.clone());
    }
}
