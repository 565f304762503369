//! A function around one op, which leaves no kernel behind.

use std::ffi::{c_int, CStr, CString};
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::execute::Messages;
use crate::library::types::TF_Output;
use crate::library::{c_string, runtime, Owned};
use crate::{table, Call, Result, Value};

pub(crate) struct Function {
    pub name: CString,
}

impl Function {
    /// It takes the call's tensors in one list, and gives its outputs likewise.
    pub fn around(call: &Call, plan: &Value, attrs: &Messages) -> Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let name = c_string(format!("one_call_{}", COUNT.fetch_add(1, Ordering::Relaxed)))?;
        let runtime = runtime()?;
        let api = &runtime.api;
        // SAFETY: the graph owns its nodes, and outlives every use of them.
        unsafe {
            let graph = Owned::new((api.TF_NewGraph)(), api.TF_DeleteGraph);
            let begin = |op: &CStr, node: &CStr| {
                (api.TF_NewOperation)(graph.pointer, op.as_ptr(), node.as_ptr())
            };
            let finish = |node| api.checked(|status| (api.TF_FinishOperation)(node, status));
            let mut arguments = Vec::new();
            for tensor in call.inputs.iter().flat_map(Value::tensors) {
                let node = begin(c"Placeholder", &c_string(format!("x{}", arguments.len()))?);
                (api.TF_SetAttrType)(node, c"dtype".as_ptr(), tensor.dtype().number());
                arguments.push(TF_Output { oper: finish(node)?, index: 0 });
            }
            let (node, mut rest) = (begin(&c_string(call.op)?, c"op"), &arguments[..]);
            for (arg, input) in plan[table::INPUTS].items().iter().zip(&call.inputs) {
                let own;
                (own, rest) = rest.split_at(input.tensors().count());
                match arg[1].is_true() {
                    true => (api.TF_AddInputList)(node, own.as_ptr(), own.len() as c_int),
                    false => (api.TF_AddInput)(node, own[0]),
                }
            }
            let set = attrs.iter().try_for_each(|(name, message)| {
                let (data, size) = (message.as_ptr().cast(), message.len());
                api.checked(|it| (api.TF_SetAttrValueProto)(node, name.as_ptr(), data, size, it))
            });
            let oper = set.and(finish(node))?;
            let count = (api.TF_OperationNumOutputs)(oper);
            let results: Vec<_> = (0..count).map(|index| TF_Output { oper, index }).collect();
            let function = api.checked(|status| {
                (api.TF_GraphToFunction)(
                    graph.pointer,
                    name.as_ptr(),
                    0,
                    -1,
                    ptr::null(),
                    arguments.len() as c_int,
                    arguments.as_ptr(),
                    count,
                    results.as_ptr(),
                    ptr::null(),
                    ptr::null(),
                    ptr::null(),
                    status,
                )
            })?;
            let function = Owned::new(function, api.TF_DeleteFunction);
            api.checked(|it| (api.TFE_ContextAddFunction)(runtime.context, function.pointer, it))?;
        }
        Ok(Self { name })
    }
}

impl Drop for Function {
    fn drop(&mut self) {
        if let Ok(runtime) = runtime() {
            let (api, name) = (&runtime.api, self.name.as_ptr());
            let remove = |it| unsafe { (api.TFE_ContextRemoveFunction)(runtime.context, name, it) };
            api.checked(remove).ok();
        }
    }
}
