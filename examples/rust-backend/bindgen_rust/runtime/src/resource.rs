//! Keeps the resources of separate calls apart. With default attrs, TensorFlow would share them.

use std::collections::hash_map::RandomState;
use std::ffi::CStr;
use std::hash::BuildHasher;

use crate::{Attr, Attrs, Call, Code, Error, Result, Tensor};

/// Asks for a variable that is freed with its last handle.
const ANONYMOUS: &str = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";
const NODE_NAME_SHARING: &CStr = c"use_node_name_sharing";
/// Ops whose twin makes the same resource without a name, so that it is freed likewise.
const TWINS: [(&CStr, &CStr); 5] = [
    (c"HashTableV2", c"AnonymousHashTable"),
    (c"IteratorV2", c"AnonymousIteratorV3"),
    (c"MutableDenseHashTableV2", c"AnonymousMutableDenseHashTable"),
    (c"MutableHashTableOfTensorsV2", c"AnonymousMutableHashTableOfTensors"),
    (c"MutableHashTableV2", c"AnonymousMutableHashTable"),
];

impl Call<'_> {
    /// Makes this call create a resource of its own, unless the caller asked for sharing.
    pub fn name_resource(&mut self, attr: &'static CStr) {
        let is_named = self.attrs.get(attr).is_some_and(|name| *name != Attr::string(""));
        if is_named || self.attrs.get(NODE_NAME_SHARING) == Some(&Attr::bool(true)) {
            return;
        }
        if let Some((_, twin)) = TWINS.into_iter().find(|(op, _)| *op == self.op) {
            self.op = twin;
            self.attrs.retain(|name, _| ![attr, c"container", NODE_NAME_SHARING].contains(name));
        } else if self.op == c"VarHandleOp" {
            self.attrs.insert(attr, Attr::string(ANONYMOUS));
        } else {
            // Each `RandomState` has keys of its own, which start from the system's randomness.
            let random = || RandomState::new().hash_one(());
            self.attrs.insert(attr, Attr::string(format!("{:016x}{:016x}", random(), random())));
        }
    }

    /// TensorFlow reads an anonymous variable that has no value as an empty tensor.
    pub(crate) fn check_variable_is_set(&self, outputs: &[Tensor]) -> Result<()> {
        if self.op != c"ReadVariableOp" || !outputs[0].dims()?.contains(&0) {
            return Ok(());
        }
        let mut call = Call::new(c"VarIsInitializedOp", Attrs::new());
        call.input_list(c"resource", self.tensors(c"resource"));
        call.output();
        match call.run()?.one().to_vec()?[..] {
            [true] => Ok(()),
            _ => Err(Error::new(Code::FailedPrecondition, "the variable has no value")),
        }
    }
}
